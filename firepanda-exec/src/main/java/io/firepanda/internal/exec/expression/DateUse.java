package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells whether an expression of one TIMESTAMP column reads only its date, and so is the same all through a day. */
record DateUse(ExpressionCompiler compiler) {
    private static final Set<String> OF_DATE = Set.of("dayname", "monthname", "last_day");
    private static final Pattern FORMAT_OF_DATE = Pattern.compile("(?:[^%]|%-?[%aAbhBwujYyGmdUWVx])*+");

    boolean readsOnlyDate(ExprId id) {
        BoundExpr expr = compiler.exprs().get(id);
        if (expr instanceof BoundExpr.ColumnRef) {
            return false;
        }
        boolean takesDate = takesDate(expr);
        return expr.children().stream()
                .allMatch(child -> (takesDate && compiler.exprs().columnId(child) != null) || readsOnlyDate(child));
    }

    /** Whether a node drops the time of a timestamp that it is given. */
    private boolean takesDate(BoundExpr expr) {
        if (!(expr instanceof BoundExpr.Call call)) {
            return expr instanceof BoundExpr.Cast && expr.type().equals(DataType.DATE);
        }
        return switch (call.function()) {
            case "date_trunc", "datepart" -> isOfDate(text(call, 0));
            case "strftime" ->
                IntStream.of(0, 1)
                        .mapToObj(position -> text(call, position))
                        .anyMatch(format ->
                                format != null && FORMAT_OF_DATE.matcher(format).matches());
            default -> call.arguments().size() == 1 && (OF_DATE.contains(call.function()) || isOfDate(call.function()));
        };
    }

    private static boolean isOfDate(@Nullable String name) {
        DatePart part = name == null ? null : DatePart.find(name);
        return part != null && part.isOfDate();
    }

    private @Nullable String text(BoundExpr.Call call, int position) {
        Value value = compiler.fold(call.arguments().get(position));
        return value != null && value.payload() instanceof String text ? text : null;
    }
}
