package io.firepanda.internal.exec.join;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.types.DataType;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the two sides of a join's comparisons apart, for a {@link CandidateIndex}. That reaches rows which the condition
 * itself may never reach, so an error here is no error of the query's: it only rules the index out.
 */
record JoinOperands(Layout probeLayout, BuildSide build, Execution execution) {
    /** Turns values into one word each. */
    @FunctionalInterface
    interface Encoding {
        void encode(Vector values, int count, long[] words);
    }

    /** One side of a comparison, for one worker. */
    static final class Operand {
        private final Evaluator evaluator;
        private final Encoding encoding;
        private final LongVector words = new LongVector(DataType.BIGINT);

        private Operand(Evaluator evaluator, Encoding encoding) {
            this.evaluator = evaluator;
            this.encoding = encoding;
        }

        /** Computes {@link #words} for a batch; false if that raises. */
        boolean read(Batch batch) {
            try {
                Vector values = evaluator.evaluate(batch);
                words.reset(batch.size());
                encoding.encode(values, batch.size(), words.values());
                words.addNulls(values);
                return true;
            } catch (DataException | LimitExceededException raisedAgainIfAPairReachesIt) {
                return false;
            }
        }

        LongVector words() {
            return words;
        }
    }

    /** A test as a comparison of the probe side with the build side, if it is one that a NULL fails and that can be indexed. */
    BoundExpr.@Nullable Comparison comparison(ExprId test) {
        JoinSides sides = new JoinSides(
                execution.exprs(),
                Set.copyOf(PlanArena.ids(probeLayout.columns())),
                Set.copyOf(PlanArena.ids(build.layout().columns())));
        BoundExpr.Comparison across = sides.across(test);
        return across != null
                        && !across.op().isNullSafe()
                        && !execution.exprs().type(across.left()).isNested()
                        && execution.compiler(Layout.EMPTY).isPure(test)
                ? across
                : null;
    }

    Operand ofProbe(ExprId expression, Encoding encoding) {
        return new Operand(execution.compiler(probeLayout).evaluator(expression), encoding);
    }

    /** A word for each build row, or null if the expression raises for one. */
    @Nullable
    LongVector ofBuild(ExprId expression, Encoding encoding) {
        Operand operand = new Operand(execution.compiler(build.layout()).evaluator(expression), encoding);
        int rows = build.rows().size();
        build.memory().add((long) Long.BYTES * rows);
        LongVector words = new LongVector(DataType.BIGINT);
        BatchCursor batches = build.rows().cursor(IntStream.range(0, rows).toArray(), 0, rows);
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
            execution.context().checkCancelled();
            if (!operand.read(batch)) {
                return null;
            }
            words.append(operand.words);
        }
        words.tightenBounds();
        return words;
    }
}
