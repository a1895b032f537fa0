package io.firepanda.internal.optimizer.pass;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.optimizer.analysis.Nulls;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites an expression, from its leaves up, into a cheaper one of the same type and value. It keeps errors too: a
 * fold that raises stays unfolded, and an operand that can raise is dropped only if it would never be evaluated.
 */
final class Simplifier {
    private final PassContext context;
    private final ExprArena exprs;
    private final Connectives connectives;
    private final CastUnwrapping casts;

    Simplifier(PassContext context) {
        this.context = context;
        this.exprs = context.arena().exprs();
        this.connectives = new Connectives(context);
        this.casts = new CastUnwrapping(context);
    }

    ExprId simplify(ExprId original) {
        if (exprs.get(original).children().isEmpty() && !(exprs.get(original) instanceof BoundExpr.Call)) {
            return original;
        }
        ExprId id = fold(exprs.mapChildren(original, this::simplify));
        BoundExpr expr = exprs.get(id);
        if (Nulls.isStrict(expr)
                && expr.children().stream().anyMatch(this::isNull)
                && context.areMovable(expr.children())) {
            return exprs.constant(Value.nullOf(expr.type()));
        } else if (expr instanceof BoundExpr.Comparison comparison) {
            return comparison(comparison);
        } else if (expr instanceof BoundExpr.And || expr instanceof BoundExpr.Or) {
            return connectives.simplify(expr);
        } else if (expr instanceof BoundExpr.Not not) {
            return not(id, exprs.get(not.input()));
        } else if (expr instanceof BoundExpr.InList in) {
            return inList(in);
        } else if (expr instanceof BoundExpr.Case caseWhen) {
            return caseWhen(caseWhen);
        } else if (expr instanceof BoundExpr.Coalesce coalesce) {
            return coalesce(coalesce);
        }
        return expr instanceof BoundExpr.Call call && call.function().equals("like") ? like(id, call) : id;
    }

    private ExprId fold(ExprId id) {
        BoundExpr expr = exprs.get(id);
        for (ExprId child : expr.children()) {
            if (exprs.constantValue(child) == null) {
                return id;
            }
        }
        if (expr instanceof BoundExpr.Lambda || exprs.isVolatile(id)) {
            return id;
        }
        try {
            return exprs.constant(new Value(
                    expr.type(), context.evaluator().evaluate(exprs, id).payload()));
        } catch (CancelledException cancelled) {
            throw cancelled;
        } catch (FirepandaException raisedIfEverEvaluated) {
            return id;
        }
    }

    private ExprId comparison(BoundExpr.Comparison written) {
        BoundExpr.Comparison comparison = exprs.constantValue(written.left()) == null ? written : written.flipped();
        if (comparison.op().isNullSafe() && isNull(comparison.right())) {
            return exprs.add(new BoundExpr.IsNull(comparison.left(), comparison.op() == CompareOp.DISTINCT));
        }
        if (comparison.op() == CompareOp.EQUAL && Value.TRUE.equals(exprs.constantValue(comparison.right()))) {
            return comparison.left();
        }
        return exprs.add(casts.unwrap(comparison));
    }

    private ExprId not(ExprId id, BoundExpr input) {
        if (input instanceof BoundExpr.Not inner) {
            return inner.input();
        } else if (input instanceof BoundExpr.IsNull test) {
            return exprs.add(new BoundExpr.IsNull(test.input(), !test.negated()));
        }
        return input instanceof BoundExpr.Comparison comparison
                ? exprs.compare(comparison.op().negated(), comparison.left(), comparison.right())
                : id;
    }

    private ExprId inList(BoundExpr.InList in) {
        List<ExprId> items = in.items().stream().anyMatch(exprs::isVolatile)
                ? in.items()
                : in.items().stream().distinct().toList();
        return items.size() == 1
                ? comparison(new BoundExpr.Comparison(CompareOp.EQUAL, in.input(), items.get(0)))
                : exprs.add(casts.unwrap(new BoundExpr.InList(in.input(), items)));
    }

    private ExprId caseWhen(BoundExpr.Case expr) {
        List<ExprId> arms = new ArrayList<>();
        int next = 0;
        for (; next + 1 < expr.arms().size(); next += 2) {
            Value condition = exprs.constantValue(expr.arms().get(next));
            if (condition == null) {
                arms.addAll(expr.arms().subList(next, next + 2));
            } else if (condition.equals(Value.TRUE)) {
                next++;
                break;
            }
        }
        arms.add(expr.arms().get(next));
        return arms.size() == 1 ? arms.get(0) : exprs.add(new BoundExpr.Case(arms, expr.type()));
    }

    private ExprId coalesce(BoundExpr.Coalesce expr) {
        List<ExprId> operands = new ArrayList<>();
        for (ExprId operand : expr.operands()) {
            if (!isNull(operand)) {
                operands.add(operand);
                if (exprs.constantValue(operand) != null) {
                    break;
                }
            }
        }
        if (operands.size() <= 1) {
            return operands.isEmpty() ? expr.operands().get(0) : operands.get(0);
        }
        return exprs.add(new BoundExpr.Coalesce(operands, expr.type()));
    }

    /** A pattern whose only wildcards are {@code %} at its ends is a plain search. */
    private ExprId like(ExprId id, BoundExpr.Call call) {
        Value pattern = call.arguments().size() == 2
                ? exprs.constantValue(call.arguments().get(1))
                : null;
        if (pattern == null || pattern.isNull()) {
            return id;
        }
        String text = pattern.asString();
        int start = 0;
        int end = text.length();
        while (start < end && text.charAt(start) == '%') {
            start++;
        }
        while (start < end && text.charAt(end - 1) == '%') {
            end--;
        }
        String literal = text.substring(start, end);
        if (literal.contains("%") || literal.contains("_")) {
            return id;
        }
        ExprId subject = call.arguments().get(0);
        ExprId needle = exprs.constant(Value.varchar(literal));
        if (literal.length() == text.length()) {
            return exprs.compare(CompareOp.EQUAL, subject, needle);
        }
        List<ExprId> arguments = List.of(subject, needle);
        if (start == 0 || end == text.length()) {
            return exprs.add(new BoundExpr.Call(start == 0 ? "starts_with" : "ends_with", arguments, DataType.BOOLEAN));
        }
        return exprs.add(new BoundExpr.Call("contains", arguments, DataType.BOOLEAN));
    }

    private boolean isNull(ExprId id) {
        Value value = exprs.constantValue(id);
        return value != null && value.isNull();
    }
}
