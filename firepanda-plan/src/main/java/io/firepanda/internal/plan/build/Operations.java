package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.Accessors;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.Macro;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.function.Typing;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes bound expressions from bound operands, with the implicit casts that each operation calls for. */
final class Operations {
    private final ExprArena exprs;
    private final ConstantEvaluator evaluator;
    private final ParameterOffsets offsets;

    private final Environment environment;

    Operations(ExprArena exprs, Environment environment, ParameterOffsets offsets) {
        this.offsets = offsets;
        this.exprs = exprs;
        this.environment = environment;
        this.evaluator = environment.evaluator();
    }

    /** What a function of the session's state gives now. */
    ExprId sessionValue(String function, List<ExprId> arguments) {
        if (!arguments.stream().allMatch(this::isConstant)) {
            throw new BindingException("The argument of " + function + " must be a constant");
        }
        return exprs.constant(environment.sessionValue(function, Lists.map(arguments, this::evaluate)));
    }

    Operand literal(Value value) {
        return new Operand(exprs.constant(value), Operand.adapts(value), "");
    }

    boolean isConstant(ExprId id) {
        return exprs.columnsUsed(id).isEmpty() && !exprs.isVolatile(id);
    }

    /** The value of an expression that reads no column. It may raise. */
    Value evaluate(ExprId id) {
        Value value = exprs.constantValue(id);
        return value != null ? value : evaluator.evaluate(exprs, id);
    }

    /** The value of an expression, if it is constant and does not raise. */
    Optional<Value> fold(ExprId id) {
        try {
            return isConstant(id) && !(exprs.get(id) instanceof BoundExpr.Lambda)
                    ? Optional.of(evaluate(id))
                    : Optional.empty();
        } catch (DataException raisesWhenRun) {
            return Optional.empty();
        }
    }

    Argument describe(Operand operand) {
        return new Argument(exprs.type(operand.id()), operand.isLiteral(), () -> fold(operand.id()), operand.name());
    }

    List<Argument> describe(List<Operand> operands) {
        return operands.stream().map(this::describe).toList();
    }

    ExprId cast(ExprId input, DataType type) {
        return cast(input, type, false);
    }

    /** A cast. That of a constant is folded, unless it raises. */
    ExprId cast(ExprId input, DataType type, boolean orNull) {
        DataType from = exprs.type(input);
        Value constant = exprs.constantValue(input);
        if (from.equals(type)) {
            return input;
        } else if (exprs.get(input) instanceof BoundExpr.Lambda lambda) {
            return exprs.add(new BoundExpr.Lambda(lambda.parameters(), cast(lambda.body(), type), type));
        } else if (!Coercion.isCastable(from, type)) {
            throw new BindingException("There is no cast from " + from + " to " + type);
        } else if (constant != null && constant.isNull()) {
            return exprs.constant(Value.nullOf(type));
        }
        ExprId instant = type.equals(DataType.TIMESTAMPTZ) ? offsets.instant(input, this) : null;
        if (instant != null) {
            return instant;
        }
        ExprId cast = exprs.add(new BoundExpr.Cast(input, type, orNull));
        return constant == null ? cast : fold(cast).map(exprs::constant).orElse(cast);
    }

    ExprId condition(Operand operand) {
        return cast(operand.id(), DataType.BOOLEAN);
    }

    ExprId compare(CompareOp op, Operand left, Operand right) {
        boolean ordering = op != CompareOp.EQUAL && op != CompareOp.NOT_EQUAL && !op.isNullSafe();
        List<ExprId> operands = comparable(List.of(left, right), ordering);
        return exprs.compare(op, operands.get(0), operands.get(1));
    }

    /** The operands in the type that they compare in. An ordering admits fewer mixtures than an equality. */
    List<ExprId> comparable(List<Operand> operands, boolean ordering) {
        List<Argument> arguments = describe(operands);
        DataType type = ordering ? Coercion.orderingType(arguments) : Coercion.comparisonType(arguments);
        return castAll(operands, type, "a comparison");
    }

    /** The operands in their common type. */
    List<ExprId> unify(List<Operand> operands, String construct) {
        return castAll(operands, Coercion.commonType(describe(operands)), construct);
    }

    private List<ExprId> castAll(List<Operand> operands, @Nullable DataType type, String construct) {
        if (type == null) {
            String types = operands.stream()
                    .map(operand -> exprs.type(operand.id()).toString())
                    .distinct()
                    .collect(Collectors.joining(" and "));
            throw new BindingException("Cannot mix " + types + " in " + construct + ": add an explicit cast");
        }
        return operands.stream().map(operand -> cast(operand.id(), type)).toList();
    }

    ExprId caseWhen(List<Operand> arms) {
        // DuckDB combines the types starting from the ELSE, and the order can matter.
        List<Operand> results = new ArrayList<>(List.of(arms.get(arms.size() - 1)));
        for (int index = 1; index < arms.size(); index += 2) {
            results.add(arms.get(index));
        }
        List<ExprId> unified = unify(results, "CASE");
        List<ExprId> bound = new ArrayList<>();
        for (int index = 1; index < unified.size(); index++) {
            bound.add(condition(arms.get(2 * index - 2)));
            bound.add(unified.get(index));
        }
        bound.add(unified.get(0));
        return exprs.add(new BoundExpr.Case(List.copyOf(bound), exprs.type(unified.get(0))));
    }

    ExprId coalesce(List<Operand> operands) {
        if (operands.isEmpty()) {
            throw new BindingException("COALESCE needs at least one argument");
        }
        List<ExprId> unified = unify(operands, "COALESCE");
        return unified.size() == 1
                ? unified.get(0)
                : exprs.add(new BoundExpr.Coalesce(unified, exprs.type(unified.get(0))));
    }

    ExprId field(ExprId struct, int index) {
        Value key = exprs.type(struct).isTuple()
                ? Value.integer(index + 1)
                : Value.varchar(exprs.type(struct).fields().get(index).name());
        return call("struct_extract", List.of(Operand.of(struct), literal(key)));
    }

    static FunctionDefinition function(String name) {
        FunctionDefinition function = FunctionRegistry.builtIn().find(name);
        if (function != null) {
            return function;
        } else if (FunctionRegistry.isKnownButUnsupported(name)) {
            throw new UnsupportedFeatureException("The function " + name + " is not supported");
        }
        throw new BindingException("There is no function named " + Identifiers.quote(name) + "."
                + Identifiers.suggestion(name, FunctionRegistry.builtIn().names()));
    }

    ExprId call(String name, ExprId... arguments) {
        return call(name, Stream.of(arguments).map(Operand::of).toList());
    }

    /** Calls a scalar function or expands a macro. */
    ExprId call(String name, List<Operand> operands) {
        FunctionDefinition named = function(name);
        FunctionDefinition function = Objects.requireNonNullElse(Accessors.of(named.name(), describe(operands)), named);
        if (function instanceof Macro macro) {
            ExprId expansion = (ExprId) macro.expansion()
                    .expand(new MacroResolver(this, exprs, operands), Lists.map(operands, Operand::id));
            if (expansion == null) {
                throw mismatch(name, operands);
            }
            return expansion;
        }
        AggregateCall typed = apply(function.name(), ((ScalarFunction) function).typing(), operands);
        return exprs.add(new BoundExpr.Call(function.name(), typed.arguments(), typed.type()));
    }

    /** Chooses a signature for a function of any kind, and casts the operands to it. */
    AggregateCall apply(String name, Typing typing, List<Operand> operands) {
        Signature signature = typing.resolve(describe(operands));
        if (signature == null) {
            throw mismatch(name, operands);
        }
        List<ExprId> arguments = IntStream.range(0, operands.size())
                .mapToObj(index ->
                        cast(operands.get(index).id(), signature.parameters().get(index)))
                .toList();
        return AggregateCall.plain(name, arguments, signature.result());
    }

    BindingException mismatch(String name, List<Operand> operands) {
        String types = operands.stream()
                .map(operand -> exprs.type(operand.id()).toString())
                .collect(Collectors.joining(", "));
        return new BindingException(
                "No form of " + Identifiers.quote(name) + " takes (" + types + "): you may need an explicit cast");
    }
}
