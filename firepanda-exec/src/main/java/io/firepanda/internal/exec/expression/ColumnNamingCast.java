package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import java.util.List;
import java.util.stream.Stream;

/** A cast whose error names the columns that the value came from. They are looked up only when it fails. */
record ColumnNamingCast(ScalarKernel cast, ExpressionCompiler compiler, ExprId input) implements ScalarKernel {
    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        try {
            cast.apply(arguments, out, count);
        } catch (DataException e) {
            throw named(e);
        }
    }

    @Override
    public boolean toleratesNulls() {
        return cast.toleratesNulls();
    }

    private DataException named(DataException error) {
        List<String> names = names(input).distinct().map(Identifiers::quote).toList();
        if (names.isEmpty()) {
            return error;
        }
        BoundExpr source = compiler.exprs().get(input);
        boolean isColumn = source instanceof BoundExpr.ColumnRef || source instanceof BoundExpr.Fetch;
        String origin = isColumn
                ? ", in the column "
                : names.size() == 1 ? ", computed from the column " : ", computed from the columns ";
        return new DataException(error.getMessage() + origin + String.join(", ", names), error);
    }

    private Stream<String> names(ExprId id) {
        BoundExpr expr = compiler.exprs().get(id);
        if (expr instanceof BoundExpr.Fetch fetch) {
            return Stream.of(
                    fetch.source().data().schema().field(fetch.position()).name());
        } else if (expr instanceof BoundExpr.ColumnRef reference) {
            // The parameter of a lambda inside the input is not in the layout.
            return compiler.layout().columns().stream()
                    .filter(column -> column.id().equals(reference.column()))
                    .map(Column::label);
        }
        return expr.children().stream().flatMap(this::names);
    }
}
