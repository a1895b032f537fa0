package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import java.util.function.ToIntFunction;

/** Writes expressions, and the calls and sort keys made of them. A column is its id; anything else is an object. */
record ExprWriter(ExprArena exprs, ToIntFunction<Source.Stored> sourceIndex) implements BoundExpr.Visitor<JsonNode> {
    JsonNode write(ExprId id) {
        return exprs.get(id).accept(this);
    }

    JsonNode sortKey(SortKey key) {
        return new Members()
                .put("key", write(key.expression()))
                .flag("descending", key.descending())
                .flag("nullsFirst", key.nullsFirst())
                .json();
    }

    JsonNode aggregate(AggregateCall call) {
        return new Members()
                .put("function", call.function())
                .list("args", call.arguments(), this::write)
                .put("type", TypeJson.write(call.type()))
                .flag("distinct", call.distinct())
                .optional("filter", call.filter(), this::write)
                .list("order", call.order(), this::sortKey)
                .json();
    }

    JsonNode window(WindowCall call) {
        return new Members()
                .put("call", aggregate(call.call()))
                .flag("ignoreNulls", call.ignoreNulls())
                .list("partition", call.partition(), this::write)
                .list("order", call.order(), this::sortKey)
                .put("unit", call.frame().unit())
                .put("start", bound(call.frame().start()))
                .put("end", bound(call.frame().end()))
                .put("exclude", call.frame().exclusion())
                .json();
    }

    private JsonNode bound(WindowFrame.Bound bound) {
        return new Members()
                .put("edge", bound.edge())
                .optional("offset", bound.offset(), this::write)
                .json();
    }

    @Override
    public JsonNode columnRef(BoundExpr.ColumnRef expr) {
        return TypeJson.write(expr.column());
    }

    @Override
    public JsonNode constant(BoundExpr.Constant expr) {
        return typed("constant", expr)
                .put("value", ValueJson.write(expr.value()))
                .json();
    }

    @Override
    public JsonNode cast(BoundExpr.Cast expr) {
        return typed(expr.orNull() ? "try_cast" : "cast", expr).json();
    }

    @Override
    public JsonNode comparison(BoundExpr.Comparison expr) {
        return untyped("compare", expr).put("op", expr.op()).json();
    }

    @Override
    public JsonNode and(BoundExpr.And expr) {
        return untyped("and", expr).json();
    }

    @Override
    public JsonNode or(BoundExpr.Or expr) {
        return untyped("or", expr).json();
    }

    @Override
    public JsonNode not(BoundExpr.Not expr) {
        return untyped("not", expr).json();
    }

    @Override
    public JsonNode isNull(BoundExpr.IsNull expr) {
        return untyped(expr.negated() ? "is_not_null" : "is_null", expr).json();
    }

    @Override
    public JsonNode inList(BoundExpr.InList expr) {
        return untyped("in", expr).json();
    }

    @Override
    public JsonNode caseWhen(BoundExpr.Case expr) {
        return typed("case", expr).json();
    }

    @Override
    public JsonNode coalesce(BoundExpr.Coalesce expr) {
        return typed("coalesce", expr).json();
    }

    @Override
    public JsonNode call(BoundExpr.Call expr) {
        return typed("call", expr).put("function", expr.function()).json();
    }

    @Override
    public JsonNode lambda(BoundExpr.Lambda expr) {
        return typed("lambda", expr)
                .list("parameters", expr.parameters(), TypeJson::write)
                .json();
    }

    @Override
    public JsonNode tryOrNull(BoundExpr.Try expr) {
        return typed("try", expr).json();
    }

    @Override
    public JsonNode fetch(BoundExpr.Fetch expr) {
        return typed("fetch", expr)
                .put("source", sourceIndex.applyAsInt(expr.source()))
                .put("position", expr.column())
                .json();
    }

    private Members untyped(String kind, BoundExpr expr) {
        return new Members().put("expr", kind).list("args", expr.children(), this::write);
    }

    private Members typed(String kind, BoundExpr expr) {
        return untyped(kind, expr).put("type", TypeJson.write(expr.type()));
    }
}
