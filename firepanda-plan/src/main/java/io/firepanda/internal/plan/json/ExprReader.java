package io.firepanda.internal.plan.json;

import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what {@link ExprWriter} writes. A column takes its type from its definition, which comes earlier. */
final class ExprReader {
    private final PlanArena arena;
    private final List<Source.Stored> sources;
    private final Map<ColumnId, Column> defined = new HashMap<>();

    ExprReader(PlanArena arena, List<Source.Stored> sources) {
        this.arena = arena;
        this.sources = sources;
    }

    Column define(Element element) {
        Column column = TypeJson.column(element);
        if (defined.put(column.id(), column) != null) {
            throw element.problem("a column is defined for the second time");
        }
        arena.reserveBinding(column.id().binding());
        return column;
    }

    ExprId read(Element element) {
        if (!element.json().isTextual()) {
            return arena.exprs().add(compound(element));
        }
        Column column = defined.get(TypeJson.columnId(element));
        if (column == null) {
            throw element.problem("column " + element.text() + " is not defined");
        }
        return arena.exprs().column(column);
    }

    private BoundExpr compound(Element element) {
        List<Column> parameters = element.list("parameters", this::define);
        List<ExprId> args = element.list("args", this::read);
        String kind = element.get("expr").text();
        return switch (kind) {
            case "constant" -> new BoundExpr.Constant(ValueJson.read(element.get("value"), type(element)));
            case "cast", "try_cast" -> new BoundExpr.Cast(only(element, args), type(element), kind.equals("try_cast"));
            case "compare" -> {
                element.expect(args.size() == 2, "a pair of arguments");
                yield new BoundExpr.Comparison(element.get("op").constant(CompareOp.class), args.get(0), args.get(1));
            }
            case "and" -> new BoundExpr.And(args);
            case "or" -> new BoundExpr.Or(args);
            case "not" -> new BoundExpr.Not(only(element, args));
            case "is_null", "is_not_null" -> new BoundExpr.IsNull(only(element, args), kind.equals("is_not_null"));
            case "in" -> {
                element.expect(!args.isEmpty(), "an argument");
                yield new BoundExpr.InList(args.get(0), args.subList(1, args.size()));
            }
            case "case" -> new BoundExpr.Case(args, type(element));
            case "coalesce" -> new BoundExpr.Coalesce(args, type(element));
            case "call" -> new BoundExpr.Call(element.get("function").text(), args, type(element));
            case "lambda" -> new BoundExpr.Lambda(parameters, only(element, args), type(element));
            case "try" -> new BoundExpr.Try(only(element, args), type(element));
            case "fetch" ->
                new BoundExpr.Fetch(
                        element.get("source").indexInto(sources, "a source"),
                        element.get("position").integer(),
                        only(element, args),
                        type(element));
            default -> throw element.problem(kind + " is not a kind of expression");
        };
    }

    SortKey sortKey(Element element) {
        return new SortKey(read(element.get("key")), element.flag("descending"), element.flag("nullsFirst"));
    }

    AggregateCall aggregate(Element element) {
        return new AggregateCall(
                element.get("function").text(),
                element.list("args", this::read),
                type(element),
                element.flag("distinct"),
                element.optional("filter", this::read),
                element.list("order", this::sortKey));
    }

    WindowCall window(Element element) {
        return new WindowCall(
                aggregate(element.get("call")),
                element.flag("ignoreNulls"),
                element.list("partition", this::read),
                element.list("order", this::sortKey),
                new WindowFrame(
                        element.get("unit").constant(WindowFrame.Unit.class),
                        bound(element.get("start")),
                        bound(element.get("end")),
                        element.get("exclude").constant(WindowFrame.Exclusion.class)));
    }

    private WindowFrame.Bound bound(Element element) {
        return new WindowFrame.Bound(
                element.get("edge").constant(WindowFrame.Edge.class), element.optional("offset", this::read));
    }

    private static DataType type(Element element) {
        return TypeJson.type(element.get("type"));
    }

    private static ExprId only(Element element, List<ExprId> args) {
        element.expect(args.size() == 1, "one argument");
        return args.get(0);
    }
}
