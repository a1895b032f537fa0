package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles expressions over one layout, for one worker. */
public final class ExpressionCompiler {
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
        Value constant = fold(id);
        if (constant != null) {
            return new ConstantVector(constant);
        }
        Column strings = soleStringColumn(id);
        if (strings != null) {
            ExpressionCompiler inner = new ExpressionCompiler(exprs, new Layout(List.of(strings)), context, false);
            return new PerDictionaryEntry(layout.position(strings.id()), inner.evaluator(id), exprs.type(id));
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
            known = isFoldable(expr) ? tryEvaluateOnce(id) : Optional.empty();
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

    /** The one column that an expression reads, if it is a string and the expression may run per dictionary entry. */
    @Nullable
    Column soleStringColumn(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (!usesDictionaries || expr instanceof BoundExpr.ColumnRef || expr instanceof BoundExpr.IsNull) {
            return null;
        }
        Set<ColumnId> used = exprs.columnsUsed(id);
        if (used.size() != 1) {
            return null;
        }
        Column column = layout.columns().get(layout.position(used.iterator().next()));
        return Lane.of(column.type()) == Lane.BYTES && !canRaise(id) && !exprs.isVolatile(id) ? column : null;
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
