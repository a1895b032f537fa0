package io.firepanda.internal.plan;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.stream.Stream;

/** A typed expression. Every cast is explicit, so operands that must agree have exactly the same type. */
public sealed interface BoundExpr {
    DataType type();

    /** The operands, in evaluation order. */
    default List<ExprId> children() {
        return List.of();
    }

    /** The same expression over other operands of the same types. */
    default BoundExpr withChildren(List<ExprId> children) {
        return this;
    }

    <R> R accept(Visitor<R> visitor);

    /** A case for each kind of expression. */
    interface Visitor<R> {
        R columnRef(ColumnRef expr);

        R constant(Constant expr);

        R cast(Cast expr);

        R comparison(Comparison expr);

        R and(And expr);

        R or(Or expr);

        R not(Not expr);

        R isNull(IsNull expr);

        R inList(InList expr);

        R caseWhen(Case expr);

        R coalesce(Coalesce expr);

        R call(Call expr);

        R lambda(Lambda expr);

        R tryOrNull(Try expr);

        R fetch(Fetch expr);
    }

    /** An expression that gives BOOLEAN. */
    sealed interface Condition extends BoundExpr {
        @Override
        default DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** A column of an input, a parameter of an enclosing lambda, or an outer column under a dependent join. */
    record ColumnRef(ColumnId column, DataType type) implements BoundExpr {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.columnRef(this);
        }
    }

    /** A constant. */
    record Constant(Value value) implements BoundExpr {
        @Override
        public DataType type() {
            return value.type();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constant(this);
        }
    }

    /** CAST, or TRY_CAST if {@code orNull}. */
    record Cast(ExprId input, DataType type, boolean orNull) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return List.of(input);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Cast(children.get(0), type, orNull);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    /** Compares two values of one type. */
    record Comparison(CompareOp op, ExprId left, ExprId right) implements Condition {
        /** The same test with the operands swapped. */
        public Comparison flipped() {
            return new Comparison(op.flipped(), right, left);
        }

        @Override
        public List<ExprId> children() {
            return List.of(left, right);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Comparison(op, children.get(0), children.get(1));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.comparison(this);
        }
    }

    /** Three-valued AND of two or more terms. */
    record And(List<ExprId> terms) implements Condition {
        @Override
        public List<ExprId> children() {
            return terms;
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new And(children);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.and(this);
        }
    }

    /** Three-valued OR of two or more terms. */
    record Or(List<ExprId> terms) implements Condition {
        @Override
        public List<ExprId> children() {
            return terms;
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Or(children);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.or(this);
        }
    }

    /** Three-valued NOT. */
    record Not(ExprId input) implements Condition {
        @Override
        public List<ExprId> children() {
            return List.of(input);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Not(children.get(0));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.not(this);
        }
    }

    /** IS NULL, or IS NOT NULL if {@code negated}. */
    record IsNull(ExprId input, boolean negated) implements Condition {
        @Override
        public List<ExprId> children() {
            return List.of(input);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new IsNull(children.get(0), negated);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.isNull(this);
        }
    }

    /** Three-valued IN, over items of the input's type. */
    record InList(ExprId input, List<ExprId> items) implements Condition {
        @Override
        public List<ExprId> children() {
            return Stream.concat(Stream.of(input), items.stream()).toList();
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new InList(children.get(0), children.subList(1, children.size()));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.inList(this);
        }
    }

    /** A lazy, searched CASE. The arms are condition, result, condition, result and so on, and last the ELSE result. */
    record Case(List<ExprId> arms, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return arms;
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Case(children, type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.caseWhen(this);
        }
    }

    /** The first operand that is not NULL, found lazily. */
    record Coalesce(List<ExprId> operands, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return operands;
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Coalesce(children, type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.coalesce(this);
        }
    }

    /** A scalar function, by its canonical name in the {@link FunctionRegistry}. Arithmetic and LIKE are calls too. */
    record Call(String function, List<ExprId> arguments, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return arguments;
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Call(function, children, type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /** A function argument that is itself a function. Its type is its body's. */
    record Lambda(List<Column> parameters, ExprId body, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return List.of(body);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Lambda(parameters, children.get(0), type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.lambda(this);
        }
    }

    /** TRY: NULL for each row on which the input raises a data error. */
    record Try(ExprId input, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return List.of(input);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Try(children.get(0), type);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.tryOrNull(this);
        }
    }

    /**
     * Late materialization: a column of a frame, at a row id that a Get of that frame gave. NULL for a NULL id. Where
     * {@code column} is {@link FetchableSource#codesOf} one, the id is a code in its dictionary.
     */
    record Fetch(Source.Stored source, int column, ExprId rowId, DataType type) implements BoundExpr {
        @Override
        public List<ExprId> children() {
            return List.of(rowId);
        }

        @Override
        public BoundExpr withChildren(List<ExprId> children) {
            return new Fetch(source, column, children.get(0), type);
        }

        public boolean isByCode() {
            return FetchableSource.isCodes(column);
        }

        /** The column's position in the frame's schema. */
        public int position() {
            return isByCode() ? FetchableSource.codesOf(column) : column;
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.fetch(this);
        }
    }
}
