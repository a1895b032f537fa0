package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;

/**
 * A bound expression, with what typing needs to know of how it was written.
 *
 * @param isLiteral whether it is an integer or string literal, which adapts to the type that is wanted
 * @param name its alias or column name, or else empty
 */
record Operand(ExprId id, boolean isLiteral, String name) {
    static Operand of(ExprId id) {
        return new Operand(id, false, "");
    }

    static boolean adapts(Value literal) {
        return !literal.isNull()
                && (literal.type().isInteger() || literal.type().equals(DataType.VARCHAR));
    }

    Operand named(String other) {
        return new Operand(id, isLiteral, other);
    }
}
