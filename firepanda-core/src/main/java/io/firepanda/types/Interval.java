package io.firepanda.types;

/**
 * An INTERVAL value. Its parts are kept apart because a month has no fixed number of days. SQL compares intervals as
 * if a month had 30 days and a day 24 hours; {@link #equals} compares the parts.
 */
public record Interval(int months, int days, long micros) {}
