package io.firepanda;

/** Where an as-of join looks for a left row's match. A right row at the very same time matches in any direction. */
public enum AsOfDirection {
    /** The latest right row that is no later. */
    BACKWARD,
    /** The earliest right row that is no earlier. */
    FORWARD,
    /** The nearer of those two, and the earlier if they are equally near. */
    NEAREST
}
