package io.firepanda.internal.spark.task;

import java.io.Serializable;
import java.util.function.Supplier;

/** A value of the driver's that tasks need: with them if it is small, and otherwise fetched once by each executor. */
public interface Shipped<T> extends Supplier<T>, Serializable {}
