package io.firepanda.internal.exec.expression;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.kernel.LambdaBody;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lambda's body, which sees the enclosing batch's columns beside its own parameters. */
final class LambdaEvaluator implements LambdaBody {
    private final List<DataType> parameterTypes;
    private final Evaluator body;
    private final SelectedBatch captured;
    private final SideBySide input;
    private final QueryContext context;
    private @Nullable Batch enclosing;

    LambdaEvaluator(ExpressionCompiler compiler, BoundExpr.Lambda lambda) {
        Layout outer = compiler.layout();
        parameterTypes = lambda.parameters().stream().map(Column::type).toList();
        context = compiler.context();
        body = new ExpressionCompiler(compiler.exprs(), outer.append(lambda.parameters()), context)
                .evaluator(lambda.body());
        captured = new SelectedBatch(outer.types());
        input = new SideBySide(outer.size());
    }

    /** The call that takes this lambda, made to tell it which batch it runs on. */
    Evaluator around(Evaluator call) {
        return batch -> {
            enclosing = batch;
            return call.evaluate(batch);
        };
    }

    @Override
    public List<DataType> parameterTypes() {
        return parameterTypes;
    }

    @Override
    public Vector apply(Vector[] parameters, int[] outerRows, int count) {
        context.checkCancelled();
        Batch outer = captured.pick(requireNonNull(enclosing), outerRows, count);
        return body.evaluate(input.of(outer, new VectorBatch(parameters).withSize(count)));
    }
}
