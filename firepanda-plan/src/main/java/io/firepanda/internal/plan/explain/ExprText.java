package io.firepanda.internal.plan.explain;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.AggregatePhase;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes expressions as SQL, with parentheses only where they are needed or help. */
record ExprText(ExprArena exprs, ColumnNames names) implements BoundExpr.Visitor<String> {
    /** How tightly an expression binds, loosest first. */
    private enum Level {
        OR,
        AND,
        NOT,
        COMPARISON,
        OPERATOR,
        SUM,
        PRODUCT,
        PREFIX,
        ATOM
    }

    String of(ExprId id) {
        return exprs.get(id).accept(this);
    }

    String list(List<ExprId> ids) {
        return String.join(", ", Lists.map(ids, this::of));
    }

    String conjunction(List<ExprId> terms) {
        return terms.size() == 1 ? of(terms.get(0)) : infix(terms, "AND", Level.AND);
    }

    String sortKeys(List<SortKey> keys) {
        return String.join(
                ", ",
                Lists.map(
                        keys,
                        key -> of(key.expression())
                                + (key.descending() ? " DESC" : "")
                                + (key.nullsFirst() ? " NULLS FIRST" : "")));
    }

    String aggregate(AggregateCall call) {
        return aggregate(call, "");
    }

    private String aggregate(AggregateCall call, String suffix) {
        List<ExprId> arguments = AggregatePhase.argumentsRead(call.function(), call.arguments());
        boolean isStar =
                arguments.isEmpty() && FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction;
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "") + (isStar ? "*" : list(arguments))
                + (call.order().isEmpty() ? "" : " ORDER BY " + sortKeys(call.order())) + suffix + ")"
                + (call.filter() == null ? "" : " FILTER (WHERE " + of(call.filter()) + ")");
    }

    String window(WindowCall call) {
        StringJoiner over = new StringJoiner(" ", " OVER (", ")");
        if (!call.partition().isEmpty()) {
            over.add("PARTITION BY " + list(call.partition()));
        }
        if (!call.order().isEmpty()) {
            over.add("ORDER BY " + sortKeys(call.order()));
        }
        WindowFrame frame = call.frame();
        if (!frame.equals(WindowFrame.DEFAULT)) {
            over.add(frame.unit() + " BETWEEN " + bound(frame, frame.start()) + " AND " + bound(frame, frame.end()));
        }
        if (frame.exclusion() != WindowFrame.Exclusion.NONE) {
            over.add("EXCLUDE " + words(frame.exclusion()));
        }
        return aggregate(call.call(), call.ignoreNulls() ? " IGNORE NULLS" : "") + over;
    }

    private String bound(WindowFrame frame, WindowFrame.Bound bound) {
        ExprId offset = bound.offset();
        if (offset == null) {
            return words(bound.edge());
        }
        return frame.unit() == WindowFrame.Unit.RANGE
                ? "VALUE " + operand(offset, Level.COMPARISON)
                : operand(offset, Level.COMPARISON) + " " + bound.edge();
    }

    static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    @Override
    public String columnRef(BoundExpr.ColumnRef expr) {
        return names.of(expr.column());
    }

    @Override
    public String constant(BoundExpr.Constant expr) {
        return Literals.constant(expr.value());
    }

    @Override
    public String cast(BoundExpr.Cast expr) {
        return (expr.orNull() ? "TRY_CAST(" : "CAST(") + of(expr.input()) + " AS "
                + Literals.oneLine(expr.type().toString()) + ")";
    }

    @Override
    public String comparison(BoundExpr.Comparison expr) {
        return infix(expr.children(), expr.op().symbol(), Level.COMPARISON);
    }

    @Override
    public String and(BoundExpr.And expr) {
        return infix(expr.terms(), "AND", Level.AND);
    }

    @Override
    public String or(BoundExpr.Or expr) {
        return infix(expr.terms(), "OR", Level.AND);
    }

    @Override
    public String not(BoundExpr.Not expr) {
        return "NOT " + operand(expr.input(), Level.COMPARISON);
    }

    @Override
    public String isNull(BoundExpr.IsNull expr) {
        return operand(expr.input(), Level.COMPARISON) + (expr.negated() ? " IS NOT NULL" : " IS NULL");
    }

    @Override
    public String inList(BoundExpr.InList expr) {
        return operand(expr.input(), Level.COMPARISON) + " IN (" + list(expr.items()) + ")";
    }

    @Override
    public String caseWhen(BoundExpr.Case expr) {
        List<ExprId> arms = expr.arms();
        StringBuilder text = new StringBuilder("CASE");
        for (int index = 0; index + 1 < arms.size(); index += 2) {
            text.append(" WHEN ").append(of(arms.get(index))).append(" THEN ").append(of(arms.get(index + 1)));
        }
        return text + " ELSE " + of(arms.get(arms.size() - 1)) + " END";
    }

    @Override
    public String coalesce(BoundExpr.Coalesce expr) {
        return "coalesce(" + list(expr.operands()) + ")";
    }

    @Override
    public String call(BoundExpr.Call expr) {
        List<ExprId> arguments = expr.arguments();
        Level level = level(expr);
        if (level == Level.ATOM) {
            return expr.function() + "(" + list(arguments) + ")";
        }
        if (level == Level.PREFIX) {
            return expr.function() + operand(arguments.get(0), level);
        }
        ExprId left = arguments.get(0);
        boolean chains = level.compareTo(Level.SUM) >= 0 && level(exprs.get(left)) == level;
        return (chains ? of(left) : operand(left, level)) + " "
                + expr.function().toUpperCase(Locale.ROOT) + " " + operand(arguments.get(1), level);
    }

    @Override
    public String lambda(BoundExpr.Lambda expr) {
        return "lambda " + String.join(", ", Lists.map(expr.parameters(), column -> names.of(column.id()))) + ": "
                + of(expr.body());
    }

    @Override
    public String tryOrNull(BoundExpr.Try expr) {
        return "TRY(" + of(expr.input()) + ")";
    }

    @Override
    public String fetch(BoundExpr.Fetch expr) {
        String column = expr.source().data().schema().field(expr.position()).name();
        return (expr.isByCode() ? "DECODE(" : "FETCH(") + Literals.identifier(column) + " AT " + of(expr.rowId()) + ")";
    }

    private String infix(List<ExprId> operands, String symbol, Level level) {
        return String.join(" " + symbol + " ", Lists.map(operands, id -> operand(id, level)));
    }

    /** The expression, in parentheses unless it binds more tightly than its context. */
    private String operand(ExprId id, Level context) {
        return level(exprs.get(id)).compareTo(context) > 0 ? of(id) : "(" + of(id) + ")";
    }

    private static Level level(BoundExpr expr) {
        if (expr instanceof BoundExpr.Or) {
            return Level.OR;
        } else if (expr instanceof BoundExpr.And) {
            return Level.AND;
        } else if (expr instanceof BoundExpr.Not) {
            return Level.NOT;
        } else if (expr instanceof BoundExpr.Condition) {
            return Level.COMPARISON;
        } else if (expr instanceof BoundExpr.Constant constant) {
            return Literals.constant(constant.value()).startsWith("-") ? Level.PREFIX : Level.ATOM;
        }
        return expr instanceof BoundExpr.Call call ? callLevel(call) : Level.ATOM;
    }

    private static Level callLevel(BoundExpr.Call call) {
        boolean isSymbol = !Character.isJavaIdentifierStart(call.function().charAt(0));
        if (call.arguments().size() != 2) {
            return isSymbol && call.arguments().size() == 1 ? Level.PREFIX : Level.ATOM;
        }
        return switch (call.function()) {
            case "+", "-" -> Level.SUM;
            case "*", "/", "//", "%" -> Level.PRODUCT;
            case "like", "ilike" -> Level.COMPARISON;
            default -> isSymbol ? Level.OPERATOR : Level.ATOM;
        };
    }
}
