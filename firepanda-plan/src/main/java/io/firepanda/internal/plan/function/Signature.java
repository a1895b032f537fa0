package io.firepanda.internal.plan.function;

import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The types that a call's arguments are cast to, one for each, and the type of its result. */
public record Signature(List<DataType> parameters, DataType result) {
    /** Parameters and a result all of one type. */
    static Signature uniform(int arity, DataType type) {
        return new Signature(Collections.nCopies(arity, type), type);
    }

    DataType parameter(int index) {
        return parameters.get(index);
    }

    Signature returning(DataType type) {
        return new Signature(parameters, type);
    }

    Signature withParameter(int index, DataType type) {
        List<DataType> changed = new ArrayList<>(parameters);
        changed.set(index, type);
        return new Signature(changed, result);
    }
}
