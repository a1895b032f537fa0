package io.firepanda.internal.frame;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.util.List;

/** Short ways to write the expressions that verbs lower to. */
final class Syntax {
    static final Unbound NULL = new Unbound.Literal(Value.nullOf(DataType.NULL));

    private Syntax() {}

    static Unbound literal(Object value) {
        return new Unbound.Literal(FromJava.value(value));
    }

    static Unbound bigint(long value) {
        return new Unbound.Literal(Value.bigint(value));
    }

    static Unbound cast(Unbound value, DataType type) {
        return new Unbound.Cast(value, type, false);
    }

    static Unbound as(Unbound value, String name) {
        return new Unbound.Aliased(value, name);
    }

    static Unbound isNotNull(Unbound value) {
        return new Unbound.IsNull(value, true);
    }

    static Unbound equal(Unbound left, Unbound right) {
        return new Unbound.Compare(CompareOp.EQUAL, left, right);
    }

    static Unbound atMost(Unbound left, Unbound right) {
        return new Unbound.Compare(CompareOp.LESS_OR_EQUAL, left, right);
    }

    /** The result where the condition is true, and NULL elsewhere. */
    static Unbound when(Unbound condition, Unbound result) {
        return when(condition, result, NULL);
    }

    static Unbound when(Unbound condition, Unbound result, Unbound otherwise) {
        return new Unbound.Case(List.of(condition, result, otherwise));
    }

    static Unbound over(Unbound.Call call, Over window) {
        return call.with(Modifiers.NONE.withOver(window));
    }
}
