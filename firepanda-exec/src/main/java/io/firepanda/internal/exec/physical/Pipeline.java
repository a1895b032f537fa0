package io.firepanda.internal.exec.physical;

import java.util.SortedSet;

/**
 * Operators that rows stream through, and the breaker that takes them all before any comes out.
 *
 * @param id from 1, and unique in the whole plan
 * @param dependencies the pipelines that must have ended before this one starts
 */
public record Pipeline(int id, Operator input, Breaker breaker, SortedSet<Integer> dependencies) {}
