package io.firepanda.internal.plan.check;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Optional;

/** Checks a loaded plan's calls against their functions' signatures, which the builder does for any other plan. */
public final class CallSignatures {
    private final ExprArena exprs;

    private CallSignatures(ExprArena exprs) {
        this.exprs = exprs;
    }

    /** @throws MalformedPlanException if a function does not take the arguments that it is given */
    public static void check(LogicalPlan plan) {
        PlanArena arena = plan.arena();
        CallSignatures signatures = new CallSignatures(arena.exprs());
        for (NodeId tree : plan.trees()) {
            arena.forEachNode(tree, id -> {
                arena.expressions(id).forEach(signatures::checkExpression);
                if (arena.node(id) instanceof PlanNode.Aggregate aggregate) {
                    aggregate.calls().forEach(signatures::checkAggregate);
                } else if (arena.node(id) instanceof PlanNode.Window window) {
                    window.calls().forEach(call -> signatures.checkAggregate(call.call()));
                }
            });
        }
    }

    private void checkExpression(ExprId id) {
        exprs.get(id).children().forEach(this::checkExpression);
        if (exprs.get(id) instanceof BoundExpr.Call call) {
            Typing typing = FunctionRegistry.builtIn().scalar(call.function()).typing();
            checkCall(call.function(), typing, call.arguments(), call.type());
        }
    }

    private void checkAggregate(AggregateCall call) {
        Typing typing = FunctionRegistry.builtIn().find(call.function()) instanceof WindowFunction window
                ? window.typing()
                : FunctionRegistry.builtIn().aggregate(call.function()).typing();
        checkCall(call.function(), typing, call.arguments(), call.type());
    }

    /**
     * Kinds are compared, not whole types, since a decimal's width was chosen from the arguments before they were cast.
     * A call over nested types is passed over: its type may come from names and constants that the plan does not keep.
     */
    private void checkCall(String function, Typing typing, List<ExprId> arguments, DataType result) {
        List<DataType> types = PlanArena.map(arguments, exprs::type);
        if (result.isNested() || types.stream().anyMatch(DataType::isNested)) {
            return;
        }
        Signature signature;
        try {
            signature = typing.resolve(PlanArena.map(
                    arguments,
                    id -> new Argument(exprs.type(id), false, () -> Optional.ofNullable(exprs.constantValue(id)), "")));
        } catch (BindingException refusal) {
            if (arguments.stream().anyMatch(this::isUnfoldedConstant)) {
                return;
            }
            throw refusal;
        }
        MalformedPlanException.require(
                signature != null
                        && signature.result().kind() == result.kind()
                        && PlanArena.map(signature.parameters(), DataType::kind)
                                .equals(PlanArena.map(types, DataType::kind)),
                "No function " + function + " takes " + types + " and gives " + result);
    }

    /** The builder gave typing the value of such an argument, which is not at hand here. */
    private boolean isUnfoldedConstant(ExprId id) {
        return exprs.constantValue(id) == null && exprs.columnsUsed(id).isEmpty();
    }
}
