package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.function.BuiltInKernels;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks the evaluator for each kind of expression. */
record EvaluatorFactory(ExpressionCompiler compiler) implements BoundExpr.Visitor<Evaluator> {
    /** With more arms, testing each on all rows costs more than keeping the rows that remain. */
    private static final int MAX_ARMS_TO_OVERWRITE = 10;

    @Override
    public Evaluator columnRef(BoundExpr.ColumnRef expr) {
        int position = compiler.layout().position(expr.column());
        return batch -> batch.column(position);
    }

    @Override
    public Evaluator constant(BoundExpr.Constant expr) {
        return new ConstantVector(expr.value());
    }

    @Override
    public Evaluator cast(BoundExpr.Cast expr) {
        DataType from = compiler.exprs().type(expr.input());
        ScalarKernel kernel = Casts.kernel(from, expr.type(), expr.orNull(), compiler.context());
        return strict(new ColumnNamingCast(kernel, compiler, expr.input()), expr);
    }

    @Override
    public Evaluator comparison(BoundExpr.Comparison expr) {
        return new KernelInvocation(
                new ComparisonKernel(expr.op(), compiler.fold(expr.right()) != null),
                operands(expr),
                expr.type(),
                !expr.op().isNullSafe());
    }

    @Override
    public Evaluator and(BoundExpr.And expr) {
        return hasLazyTerm(expr) ? lazily(expr, false) : seeingNulls(Logic::and, expr);
    }

    @Override
    public Evaluator or(BoundExpr.Or expr) {
        return hasLazyTerm(expr) ? lazily(expr, true) : seeingNulls(Logic::or, expr);
    }

    @Override
    public Evaluator not(BoundExpr.Not expr) {
        return seeingNulls(Logic::not, expr);
    }

    @Override
    public Evaluator isNull(BoundExpr.IsNull expr) {
        return seeingNulls((arguments, out, count) -> Logic.isNull(arguments[0], expr.negated(), out), expr);
    }

    @Override
    public Evaluator inList(BoundExpr.InList expr) {
        List<Value> items = expr.items().stream()
                .map(compiler::fold)
                .filter(Objects::nonNull)
                .toList();
        if (items.size() < expr.items().size()) {
            return seeingNulls(Membership::amongColumns, expr);
        }
        Evaluator[] input = {compiler.evaluator(expr.input())};
        return new KernelInvocation(
                new Membership(compiler.exprs().type(expr.input()), items), input, expr.type(), true);
    }

    @Override
    public Evaluator caseWhen(BoundExpr.Case expr) {
        List<ExprId> arms = expr.arms();
        List<Selector> conditions = new ArrayList<>();
        List<ExprId> results = new ArrayList<>();
        for (int index = 0; index + 1 < arms.size(); index += 2) {
            conditions.add(compiler.selector(compiler.exprs().conjuncts(arms.get(index))));
            results.add(arms.get(index + 1));
        }
        results.add(arms.get(arms.size() - 1));
        // The first condition and its result see the same rows either way.
        boolean maySeeAllRows = conditions.size() <= MAX_ARMS_TO_OVERWRITE
                && arms.stream().skip(2).allMatch(compiler::isTrivial);
        List<Value> constants =
                results.stream().map(compiler::fold).filter(Objects::nonNull).toList();
        if (constants.size() == results.size() && !expr.type().isNested()) {
            return new ConstantCase(new CaseArms(conditions, maySeeAllRows), constants, expr.type());
        }
        boolean overwrites = maySeeAllRows && Lane.of(expr.type()).isFixedWidth();
        return new Branches(compiler.layout(), expr.type())
                .caseWhen(new CaseArms(conditions, overwrites), Lists.map(results, compiler::evaluator));
    }

    @Override
    public Evaluator coalesce(BoundExpr.Coalesce expr) {
        return new Branches(compiler.layout(), expr.type()).coalesce(operands(expr));
    }

    @Override
    public Evaluator tryOrNull(BoundExpr.Try expr) {
        return new Branches(compiler.layout(), expr.type()).tryOrNull(compiler.evaluator(expr.input()));
    }

    @Override
    public Evaluator call(BoundExpr.Call expr) {
        List<ExprId> arguments = new ArrayList<>();
        List<@Nullable Value> constants = new ArrayList<>();
        LambdaEvaluator lambda = null;
        for (ExprId argument : expr.arguments()) {
            if (compiler.exprs().get(argument) instanceof BoundExpr.Lambda function) {
                lambda = new LambdaEvaluator(compiler, function);
            } else {
                arguments.add(argument);
                constants.add(compiler.fold(argument));
            }
        }
        List<DataType> types = arguments.stream().map(compiler.exprs()::type).toList();
        KernelCall call = new KernelCall(types, constants, expr.type(), compiler.context(), lambda);
        ScalarKernel kernel = BuiltInKernels.catalog().scalar(expr.function(), call);
        boolean strict = FunctionRegistry.builtIn().scalar(expr.function()).nullRule() == NullRule.STRICT;
        Evaluator invocation = new KernelInvocation(kernel, compiler.evaluators(arguments), expr.type(), strict);
        return lambda == null ? invocation : lambda.around(invocation);
    }

    @Override
    public Evaluator lambda(BoundExpr.Lambda expr) {
        throw new IllegalStateException("A lambda is only an argument of a call");
    }

    @Override
    public Evaluator fetch(BoundExpr.Fetch expr) {
        FetchableSource source = (FetchableSource) expr.source().data();
        FetchableSource.Fetcher fetcher = expr.isByCode()
                ? source.newDecoder(expr.position(), compiler.context())
                : source.newFetcher(expr.column());
        return strict(
                (arguments, out, count) -> fetcher.fetch(arguments[0].asLongs().values(), count, out), expr);
    }

    /** Terms that cannot raise are quicker to evaluate on all rows than on a selection. */
    private boolean hasLazyTerm(BoundExpr connective) {
        return connective.children().stream().skip(1).anyMatch(compiler::canRaise);
    }

    private Evaluator lazily(BoundExpr connective, boolean decisive) {
        return new Branches(compiler.layout(), connective.type()).connective(operands(connective), decisive);
    }

    private Evaluator strict(ScalarKernel kernel, BoundExpr expr) {
        return new KernelInvocation(kernel, operands(expr), expr.type(), true);
    }

    private Evaluator seeingNulls(ScalarKernel kernel, BoundExpr expr) {
        return new KernelInvocation(kernel, operands(expr), expr.type(), false);
    }

    private Evaluator[] operands(BoundExpr expr) {
        return compiler.evaluators(expr.children());
    }
}
