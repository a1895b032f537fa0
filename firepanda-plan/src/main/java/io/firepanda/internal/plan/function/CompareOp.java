package io.firepanda.internal.plan.function;

/** The comparisons. The last two treat NULL as a value; the others give NULL for it, unless it is inside a nested value. */
public enum CompareOp {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NOT_DISTINCT("IS NOT DISTINCT FROM"),
    DISTINCT("IS DISTINCT FROM");

    private final String symbol;

    CompareOp(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_DISTINCT;
    }

    public boolean isNullSafe() {
        return this == NOT_DISTINCT || this == DISTINCT;
    }

    /** The comparison that holds with the operands swapped. */
    public CompareOp flipped() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            case EQUAL, NOT_EQUAL, NOT_DISTINCT, DISTINCT -> this;
        };
    }

    /** The comparison that equals NOT this one. Valid for floats too, since they are totally ordered. */
    public CompareOp negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case NOT_DISTINCT -> DISTINCT;
            case DISTINCT -> NOT_DISTINCT;
        };
    }

    /** Whether the comparison holds for operands whose three-way order is {@code order}. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL, NOT_DISTINCT -> order == 0;
            case NOT_EQUAL, DISTINCT -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }
}
