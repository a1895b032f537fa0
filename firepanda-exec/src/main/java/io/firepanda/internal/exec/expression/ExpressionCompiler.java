package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles expressions over one layout, for one worker. */
public final class ExpressionCompiler {
    /** These are as quick as a lookup, except with an interval. */
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "&", "|");

    private static final Set<String> NEVER_LARGE =
            Set.of("substring", "left", "right", "regexp_extract", "strftime", "dayname", "monthname");

    private final ExprArena exprs;
    private final Layout layout;
    private final QueryContext context;
    private final Map<ExprId, Optional<Value>> folded = new HashMap<>();
    private final boolean usesDictionaries;

    public ExpressionCompiler(ExprArena exprs, Layout layout, QueryContext context) {
        this(exprs, layout, context, true);
    }

    private ExpressionCompiler(ExprArena exprs, Layout layout, QueryContext context, boolean usesDictionaries) {
        this.exprs = exprs;
        this.layout = layout;
        this.context = context;
        this.usesDictionaries = usesDictionaries;
    }

    /** The value of an expression that reads no column. */
    public static Value evaluateConstant(ExprArena exprs, ExprId id, QueryContext context) {
        Value known = exprs.constantValue(id);
        return known != null ? known : new ExpressionCompiler(exprs, Layout.EMPTY, context).evaluateOnce(id);
    }

    public Evaluator evaluator(ExprId id) {
        Evaluator compiled = OutOfLine.get(() -> compile(id));
        return exprs.get(id).children().isEmpty() ? compiled : batch -> OutOfLine.get(() -> compiled.evaluate(batch));
    }

    private Evaluator compile(ExprId id) {
        Value constant = fold(id);
        if (constant != null) {
            return new ConstantVector(constant);
        }
        Column sole = OutOfLine.get(() -> soleColumn(id));
        boolean isText = sole != null && Lane.of(sole.type()) == Lane.BYTES;
        StoredLengths lengths = new StoredLengths(exprs);
        if (isText && !lengths.isLength(id) && lengths.suffice(id)) {
            return exprs.get(id).accept(new EvaluatorFactory(this));
        }
        if (sole != null && (isText || OutOfLine.get(() -> isWorthTabulating(id, sole.type())))) {
            Evaluator inner = new ExpressionCompiler(exprs, new Layout(List.of(sole)), context, false).evaluator(id);
            int position = layout.position(sole.id());
            if (!isText) {
                return new PerSmallInteger(position, inner, exprs.type(id));
            }
            Evaluator byEntry = new PerDictionaryEntry(position, inner, exprs.type(id));
            return lengths.isLength(id) ? lengths.evaluator(id, position, byEntry) : byEntry;
        }
        return exprs.get(id).accept(new EvaluatorFactory(this));
    }

    public Evaluator[] evaluators(List<ExprId> ids) {
        Evaluator[] evaluators = new Evaluator[ids.size()];
        Arrays.setAll(evaluators, index -> evaluator(ids.get(index)));
        return evaluators;
    }

    /** Selects the rows on which every conjunct is true, lazily from left to right. */
    public Selector selector(List<ExprId> conjuncts) {
        return selector(conjuncts, List.of());
    }

    /** As {@link #selector(List)}, with hints: further tests that cannot raise, and that may be skipped. */
    public Selector selector(List<ExprId> conjuncts, List<Selector> hints) {
        return new SelectorFactory(this).conjunction(conjuncts, hints);
    }

    /** The value of an expression that is the same on every row and does not raise; otherwise null. */
    public @Nullable Value fold(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Constant constant) {
            return constant.value();
        }
        Optional<Value> known = folded.get(id);
        if (known == null) {
            known = OutOfLine.get(() -> isFoldable(expr) ? tryEvaluateOnce(id) : Optional.empty());
            folded.put(id, known);
        }
        return known.orElse(null);
    }

    ExprArena exprs() {
        return exprs;
    }

    Layout layout() {
        return layout;
    }

    QueryContext context() {
        return context;
    }

    boolean canRaise(ExprId id) {
        return ErrorAnalysis.canRaise(exprs, id);
    }

    /** Whether evaluating an expression on more rows than it must can do nothing but take time or raise. */
    public boolean isPure(ExprId id) {
        return !exprs.isVolatile(id)
                && !anyPart(
                        id,
                        part -> part instanceof BoundExpr.Call call
                                && JavaScalar.called(context, call.function()) != null);
    }

    /** Whether an expression may be evaluated on more rows than it must, at little cost. */
    boolean isTrivial(ExprId id) {
        return fold(id) != null || (!anyPart(id, this::isCostly) && !canRaise(id));
    }

    /** Whether an expression may run once for each dictionary entry of the one string column that it reads. */
    boolean runsPerEntry(ExprId id) {
        Column sole = soleColumn(id);
        return sole != null && Lane.of(sole.type()) == Lane.BYTES;
    }

    /** The one column that a pure expression reads, if it does more than read it. */
    private @Nullable Column soleColumn(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (!usesDictionaries || expr instanceof BoundExpr.ColumnRef || expr instanceof BoundExpr.IsNull) {
            return null;
        }
        Set<ColumnId> used = exprs.columnsUsed(id);
        return used.size() == 1 && isPure(id) && !mayGrowLarge(id)
                ? layout.columns().get(layout.position(used.iterator().next()))
                : null;
    }

    /**
     * Whether an expression of one column costs more than a lookup, and about the same for every value. An integer can be the
     * length of a string or a list, so then the values that no row has could cost far more than the rows.
     */
    private boolean isWorthTabulating(ExprId id, DataType column) {
        boolean isDate = column.equals(DataType.DATE)
                || (column.equals(DataType.TIMESTAMP) && new DateUse(this).readsOnlyDate(id));
        return (isDate || (column.isInteger() && Lane.of(column) == Lane.LONG))
                && anyPart(id, this::isCostly)
                && !anyPart(
                        id,
                        part -> part.type().isNested()
                                || part instanceof BoundExpr.Fetch
                                || (!isDate && part instanceof BoundExpr.Call && Lane.of(part.type()) == Lane.BYTES));
    }

    private boolean isCostly(BoundExpr part) {
        return part instanceof BoundExpr.Call call
                ? !ARITHMETIC.contains(call.function())
                        || call.arguments().stream()
                                .anyMatch(operand -> exprs.type(operand).equals(DataType.INTERVAL))
                : part instanceof BoundExpr.Case || Lane.of(part.type()) == Lane.BYTES;
    }

    /** Whether a part can be far longer than its input, as {@code repeat} can. All entries at once might then not fit. */
    private boolean mayGrowLarge(ExprId id) {
        BoundExpr expr = exprs.get(id);
        boolean variesInLength = !Lane.of(expr.type()).isFixedWidth();
        // Every function that can reach a size limit is declared to raise.
        return (expr instanceof BoundExpr.Call call
                        && variesInLength
                        && !NEVER_LARGE.contains(call.function())
                        && new ErrorAnalysis(exprs, column -> null).raisesItself(id))
                || expr.children().stream().anyMatch(this::mayGrowLarge);
    }

    private boolean anyPart(ExprId id, Predicate<BoundExpr> test) {
        return test.test(exprs.get(id)) || exprs.get(id).children().stream().anyMatch(child -> anyPart(child, test));
    }

    private boolean isFoldable(BoundExpr expr) {
        if (expr instanceof BoundExpr.ColumnRef
                || expr instanceof BoundExpr.Lambda
                || (expr instanceof BoundExpr.Call call
                        && FunctionRegistry.builtIn().scalar(call.function()).isVolatile())) {
            return false;
        }
        for (ExprId child : expr.children()) {
            if (fold(child) == null) {
                return false;
            }
        }
        return true;
    }

    private Optional<Value> tryEvaluateOnce(ExprId id) {
        try {
            return Optional.of(evaluateOnce(id));
        } catch (DataException | LimitExceededException raisedAgainIfARowReachesIt) {
            return Optional.empty();
        }
    }

    private Value evaluateOnce(ExprId id) {
        Evaluator evaluator = exprs.get(id).accept(new EvaluatorFactory(this));
        return Value.at(evaluator.evaluate(new VectorBatch().withSize(1)), 0);
    }
}
