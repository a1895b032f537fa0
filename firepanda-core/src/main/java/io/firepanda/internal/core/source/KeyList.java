package io.firepanda.internal.core.source;

/** Values of the LONG lane that a scan wants, such as the keys of a join's build side. They are listed only if a source asks. */
public interface KeyList {
    /** At least the number of values. */
    int size();

    /** The values in ascending order, each once. The caller must not change the array. */
    long[] ascending();
}
