package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.List;

/** The types that a call's arguments are cast to, one for each, and the type of its result. */
public record Signature(List<DataType> parameters, DataType result) {}
