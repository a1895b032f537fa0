package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.function.JsonFunctions;
import io.firepanda.internal.plan.function.LambdaTyping;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a call, by the kind of its function. */
final class CallBinder {
    /** The function that gives a name: its own alias if it has one, and otherwise its argument's name. */
    static final String ALIAS = "alias";

    private final Context context;
    private final Scope scope;
    private final ExpressionBinder binder;

    CallBinder(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.binder = new ExpressionBinder(context, scope);
    }

    ExprId bind(Unbound.Call call) {
        Unbound expansion = new MacroExpansion(context, scope).scalar(call);
        expansion = expansion != null ? expansion : CompositeCalls.expand(call);
        if (expansion != null) {
            return binder.bind(expansion).id();
        } else if (call.modifiers().over() != null
                && hosted(call) != null
                && !SeriesFunctions.NAMES.contains(call.function())) {
            throw new BindingException(call.function() + " is a Java function of one row, so it takes no OVER");
        } else if (call.modifiers().over() != null) {
            return scope.block().windows.bind(call, call.modifiers().over(), scope);
        } else if (FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction aggregate) {
            return aggregate(aggregate, call);
        }
        ExprId bound = switch (call.function()) {
            case "coalesce" -> context.operations.coalesce(binder.bindAll(call.arguments()));
            case Unbound.COLLATE ->
                throw new UnsupportedFeatureException(
                        "COLLATE is not supported here, but only on an operand of a comparison, IN, BETWEEN or LIKE, and on a key of ORDER BY");
            case ALIAS -> nameOf(onlyArgument(call));
            case "try" -> tryOrNull(call);
            case "grouping", "grouping_id" -> scope.block().aggregation.grouping(call.arguments(), scope);
            case "unnest", "unlist" -> scope.block().unnests.bindValue(call, scope);
            default -> scalar(call);
        };
        if (!call.modifiers().equals(Modifiers.NONE)) {
            throw new BindingException(call.function()
                    + " is not an aggregate, so it takes no DISTINCT, FILTER, ORDER BY or IGNORE NULLS");
        }
        return bound;
    }

    private static Unbound onlyArgument(Unbound.Call call) {
        if (call.arguments().size() != 1) {
            throw new BindingException(call.function() + " takes one argument");
        }
        return call.arguments().get(0);
    }

    private ExprId nameOf(Unbound argument) {
        String name = binder.bind(argument).name();
        return context.exprs.constant(Value.varchar(name.isEmpty() ? SqlText.of(argument) : name));
    }

    private ExprId tryOrNull(Unbound.Call call) {
        ExprId input = binder.bind(onlyArgument(call)).id();
        Set<ColumnId> used = context.exprs.columnsUsed(input);
        if (context.exprs.isVolatile(input)
                || scope.block().subqueries.makesAny(used)
                || scope.block().aggregation.makesAny(used)) {
            throw new BindingException("TRY cannot hold a volatile function, a subquery or an aggregate");
        }
        return context.exprs.add(new BoundExpr.Try(input, context.exprs.type(input)));
    }

    private @Nullable JavaScalar hosted(Unbound.Call call) {
        return context.environment.function(call.function());
    }

    private ExprId scalar(Unbound.Call call) {
        JavaScalar hosted = hosted(call);
        if (hosted != null) {
            AggregateCall typed =
                    context.operations.apply(hosted.name(), hosted::resolve, binder.bindAll(call.arguments()));
            return context.exprs.add(new BoundExpr.Call(hosted.nameInPlan(), typed.arguments(), typed.type()));
        } else if (JavaScalar.isCalled(call.function())) {
            throw new BindingException("There is no function named " + Identifiers.quote(call.function()));
        }
        FunctionDefinition function = Operations.function(call.function());
        if (function instanceof WindowFunction) {
            throw new BindingException("The window function " + call.function() + " needs an OVER clause");
        } else if (function instanceof ScalarFunction scalar && scalar.lambdaTyping() != null) {
            return context.operations.call(call.function(), withLambda(call, scalar.lambdaTyping()));
        }
        List<Operand> operands = binder.bindAll(call.arguments());
        if (JsonFunctions.takesStructure(function) && operands.size() == 2) {
            DataType type =
                    JsonFunctions.typeOf(context.operations.describe(operands.get(1)), context.environment::parseType);
            operands.set(1, Operand.of(context.exprs.constant(Value.nullOf(type))));
        }
        return context.operations.call(call.function(), operands);
    }

    private List<Operand> withLambda(Unbound.Call call, LambdaTyping typing) {
        List<Unbound> others = new ArrayList<>(call.arguments());
        if (others.size() < 2 || !(others.remove(1) instanceof Unbound.Lambda lambda)) {
            throw new BindingException(
                    "The second argument of " + call.function() + " must be a lambda, as in \"lambda x: x + 1\"");
        }
        List<Operand> operands = binder.bindAll(others);
        List<DataType> types = typing.parameters(
                context.operations.describe(operands), lambda.parameters().size());
        if (types.size() != lambda.parameters().size()) {
            throw new BindingException("The lambda of " + call.function() + " cannot take "
                    + lambda.parameters().size() + " parameters");
        }
        ExprId bound = lambda(lambda, types);
        if (typing.accumulates()) {
            DataType step = context.exprs.type(bound);
            DataType total = Coercion.commonType(List.of(Argument.of(types.get(0)), Argument.of(step)));
            if (total == null) {
                throw new BindingException("The lambda of " + call.function() + " gives " + step
                        + ", which does not mix with its first parameter's " + types.get(0));
            }
            List<DataType> widened = new ArrayList<>(types);
            widened.set(0, total);
            bound = context.operations.cast(widened.equals(types) ? bound : lambda(lambda, widened), total);
        }
        operands.add(1, Operand.of(bound));
        return operands;
    }

    private ExprId lambda(Unbound.Lambda lambda, List<DataType> types) {
        List<Column> parameters = context.columns(lambda.parameters(), types);
        Map<String, Column> visible = new HashMap<>(scope.lambdaParameters());
        parameters.forEach(parameter -> visible.put(Identifiers.fold(parameter.label()), parameter));
        ExprId body = new ExpressionBinder(context, scope.withLambdaParameters(visible))
                .bind(lambda.body())
                .id();
        return context.exprs.add(new BoundExpr.Lambda(parameters, body, context.exprs.type(body)));
    }

    /** An aggregate belongs to the innermost query whose columns it reads, which may be one around this. */
    private ExprId aggregate(AggregateFunction function, Unbound.Call call) {
        if (call.modifiers().ignoreNulls()) {
            throw new BindingException("IGNORE NULLS is only for window functions");
        }
        List<Scope> chain = scope.chain();
        int[] before =
                chain.stream().mapToInt(each -> each.block().references()).toArray();
        AggregateCall bound = arguments(function.name(), function.typing(), call, scope.in(Clause.AGGREGATE));
        int owner = IntStream.range(0, before.length)
                .filter(level -> chain.get(level).block().references() != before[level])
                .findFirst()
                .orElse(0);
        if (owner > 0) {
            return new CallBinder(context, chain.get(owner).withCtes(scope.ctes())).aggregate(function, call);
        } else if (!scope.clause().followsGrouping()) {
            throw scope.clause().forbids("An aggregate");
        }
        return scope.block().aggregation.add(bound, SqlText.of(call));
    }

    /** Binds what aggregates and window functions have in common. No lambda's parameter is visible in it. */
    AggregateCall arguments(String name, Typing typing, Unbound.Call call, Scope inner) {
        ExpressionBinder arguments = new ExpressionBinder(context, inner.withLambdaParameters(Map.of()));
        Modifiers modifiers = call.modifiers();
        AggregateCall typed = context.operations.apply(name, typing, arguments.bindAll(call.arguments()));
        if (modifiers.distinct() && typed.arguments().isEmpty()) {
            throw new BindingException("DISTINCT needs an argument");
        }
        ExprId filter = modifiers.filter() == null ? null : arguments.condition(modifiers.filter());
        List<SortKey> order = arguments.order(modifiers.order());
        for (int index = 0; index < order.size(); index++) {
            ExprId key = order.get(index).expression();
            if (modifiers.order().get(index).key() instanceof Unbound.Literal literal
                    && !literal.value().type().isInteger()) {
                throw new BindingException("ORDER BY a literal that is not an integer has no effect");
            } else if (modifiers.distinct() && !dependsOnlyOn(key, typed.arguments())) {
                throw new BindingException("With DISTINCT, an aggregate can only be ordered by its arguments");
            }
        }
        boolean ordered = !(Operations.function(name) instanceof AggregateFunction aggregate)
                || aggregate.heedsOrder(
                        typed.arguments().stream().map(context.exprs::type).toList());
        return new AggregateCall(
                name, typed.arguments(), typed.type(), modifiers.distinct(), filter, ordered ? order : List.of());
    }

    private boolean dependsOnlyOn(ExprId key, List<ExprId> arguments) {
        ExprArena exprs = context.exprs;
        if (arguments.stream()
                .anyMatch(argument -> argument.equals(key)
                        || (exprs.get(argument) instanceof BoundExpr.Cast cast
                                && cast.input().equals(key)))) {
            return true;
        }
        return !(exprs.get(key) instanceof BoundExpr.ColumnRef)
                && exprs.get(key).children().stream().allMatch(child -> dependsOnlyOn(child, arguments));
    }
}
