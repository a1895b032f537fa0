package io.firepanda.internal.plan.check;

import static io.firepanda.internal.plan.check.MalformedPlanException.require;
import static java.util.Objects.requireNonNull;

import io.firepanda.errors.SyntaxException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.LambdaTyping;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a loaded plan's calls and casts against their signatures, which the builder does for any other plan. */
public final class CallSignatures {
    private final ExprArena exprs;
    private final Function<ExprId, Optional<Value>> fold;

    private CallSignatures(ExprArena exprs, Function<ExprId, Optional<Value>> fold) {
        this.exprs = exprs;
        this.fold = fold;
    }

    /**
     * Checks a plan that {@link PlanValidator} has passed.
     *
     * @param fold gives the value of an expression that is constant, once that expression has been checked
     * @throws SyntaxException if a function does not take the arguments that it is given
     */
    public static void check(LogicalPlan plan, Function<ExprId, Optional<Value>> fold) {
        PlanArena arena = plan.arena();
        CallSignatures signatures = new CallSignatures(arena.exprs(), fold);
        try {
            arena.walk(() -> {
                plan.trees().forEach(tree -> arena.forEachNode(tree, id -> signatures.checkNode(arena, id)));
                return plan;
            });
        } catch (MalformedPlanException problem) {
            throw problem.ofJson();
        }
    }

    private void checkNode(PlanArena arena, NodeId id) {
        arena.expressions(id).forEach(this::checkExpression);
        if (arena.node(id) instanceof PlanNode.Aggregate aggregate) {
            aggregate.calls().forEach(this::checkAggregate);
        } else if (arena.node(id) instanceof PlanNode.Window window) {
            window.calls().forEach(this::checkWindow);
        }
    }

    private void checkExpression(ExprId id) {
        exprs.get(id).children().forEach(this::checkExpression);
        if (exprs.get(id) instanceof BoundExpr.Call call) {
            ScalarFunction function = FunctionRegistry.builtIn().scalar(call.function());
            checkLambda(call, function.lambdaTyping());
            checkCall(call.function(), function.typing(), call.arguments(), call.type());
        } else if (exprs.get(id) instanceof BoundExpr.Cast cast
                && !Coercion.isCastable(exprs.type(cast.input()), cast.type())) {
            throw new MalformedPlanException(
                    "There is no cast from " + exprs.type(cast.input()) + " to " + cast.type());
        }
    }

    private void checkWindow(WindowCall window) {
        AggregateCall call = window.call();
        checkAggregate(call);
        WindowRules.check(exprs, window);
        require(
                WindowRules.takes(
                        requireNonNull(FunctionRegistry.builtIn().find(call.function())),
                        !call.arguments().isEmpty(),
                        window.ignoreNulls(),
                        !call.distinct() && call.filter() == null),
                call.function() + " does not take its IGNORE NULLS, DISTINCT or FILTER");
    }

    private void checkAggregate(AggregateCall call) {
        require(!call.distinct() || !call.arguments().isEmpty(), "DISTINCT needs an argument");
        Typing typing = FunctionRegistry.builtIn().find(call.function()) instanceof WindowFunction window
                ? window.typing()
                : FunctionRegistry.builtIn().aggregate(call.function()).typing();
        checkCall(call.function(), typing, call.arguments(), call.type());
    }

    /** A function that takes a lambda has it second, with parameters of the types that the other arguments give. */
    private void checkLambda(BoundExpr.Call call, @Nullable LambdaTyping typing) {
        List<ExprId> others = new ArrayList<>(call.arguments());
        if (typing != null) {
            if (others.size() < 2 || !(exprs.get(others.remove(1)) instanceof BoundExpr.Lambda lambda)) {
                throw new MalformedPlanException("The second argument of " + call.function() + " is not a lambda");
            }
            List<DataType> declared = Lists.map(lambda.parameters(), Column::type);
            List<DataType> due =
                    new ArrayList<>(typing.parameters(describe(others, call.type(), false), declared.size()));
            if (typing.accumulates() && !due.isEmpty()) {
                due.set(0, lambda.type());
            }
            require(due.equals(declared), "The lambda of " + call.function() + " does not take " + due);
        }
        require(
                others.stream().noneMatch(id -> exprs.get(id) instanceof BoundExpr.Lambda),
                call.function() + " takes no lambda there");
    }

    private void checkCall(String function, Typing typing, List<ExprId> arguments, DataType result) {
        List<DataType> types = Lists.map(arguments, exprs::type);
        if (!fits(typing, arguments, result, false) && !fits(typing, arguments, result, true)) {
            throw new MalformedPlanException("No function " + function + " takes " + types + " and gives " + result);
        }
    }

    /**
     * A plan does not say which constants were literals. It matters for a call that a NULL decides: its arguments are not cast,
     * so a string may stand where only a literal would convert.
     */
    private boolean fits(Typing typing, List<ExprId> arguments, DataType result, boolean stringsAreLiterals) {
        Signature signature = typing.resolve(describe(arguments, result, stringsAreLiterals));
        return signature != null
                && alike(signature.result(), result)
                && alike(signature.parameters(), Lists.map(arguments, exprs::type));
    }

    /** A plan keeps no names of arguments. Those that a function uses became the last fields of its result. */
    private List<Argument> describe(List<ExprId> arguments, DataType result, boolean stringsAreLiterals) {
        List<Field> fields = result.kind() == DataType.Kind.STRUCT ? result.fields() : List.of();
        List<Argument> described = new ArrayList<>();
        for (ExprId id : arguments) {
            int field = fields.size() - arguments.size() + described.size();
            described.add(new Argument(
                    exprs.type(id),
                    stringsAreLiterals && exprs.type(id).equals(DataType.VARCHAR) && exprs.constantValue(id) != null,
                    () -> fold.apply(id),
                    field < 0 ? "" : fields.get(field).name()));
        }
        return described;
    }

    private static boolean alike(List<DataType> due, List<DataType> given) {
        return due.size() == given.size()
                && IntStream.range(0, due.size()).allMatch(index -> alike(due.get(index), given.get(index)));
    }

    /** Equal but for the names of fields. */
    private static boolean alike(DataType due, DataType given) {
        return due.kind() == given.kind()
                && switch (TypeDescriptor.of(due).physical()) {
                    case LIST ->
                        alike(due.elementType(), given.elementType())
                                && (due.kind() != DataType.Kind.ARRAY || due.arrayLength() == given.arrayLength());
                    case STRUCT -> alike(Lists.map(due.fields(), Field::type), Lists.map(given.fields(), Field::type));
                    default -> due.equals(given);
                };
    }
}
