package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The calls of {@code unnest} in a block. They advance together, with an operator for each level of recursion. */
final class Unnests {
    private record Options(long depth, boolean keepParentNames) {}

    private final Context context;
    private final ExprArena exprs;
    /** For each depth, deepest first, the column that each list gives. */
    private final TreeMap<Integer, Map<ExprId, Column>> levels = new TreeMap<>(Comparator.reverseOrder());

    Unnests(Context context) {
        this.context = context;
        this.exprs = context.exprs;
    }

    static boolean isCall(Unbound expression) {
        return expression instanceof Unbound.Call call
                && (call.function().equals("unnest") || call.function().equals("unlist"))
                && call.modifiers().equals(Modifiers.NONE);
    }

    boolean makesAny(Set<ColumnId> columns) {
        return levels.values().stream()
                .flatMap(level -> level.values().stream())
                .anyMatch(column -> columns.contains(column.id()));
    }

    /** Binds a call inside a larger expression, where it cannot spread a struct. */
    ExprId bindValue(Unbound.Call call, Scope scope) {
        List<Operand> columns = bind(call, scope);
        if (columns.size() != 1 || !columns.get(0).name().isEmpty()) {
            throw new BindingException("unnest of a struct must be a whole item of the select list");
        }
        return columns.get(0).id();
    }

    /** The elements of a list, without a name; or a named operand for each field of a struct. */
    List<Operand> bind(Unbound.Call call, Scope scope) {
        if (scope.isInLambda()) {
            throw new BindingException("unnest cannot appear in a lambda");
        } else if (!scope.clause().allowsUnnest()) {
            throw scope.clause().forbids("unnest");
        } else if (scope.isInUnnest()) {
            throw new BindingException("Calls of unnest cannot be nested: use unnest(x, recursive := true)");
        } else if (call.arguments().isEmpty()) {
            throw new BindingException("unnest needs an argument");
        }
        Options options = options(call.arguments().subList(1, call.arguments().size()), scope);
        ExprId value = new ExpressionBinder(context, scope.insideUnnest())
                .bind(call.arguments().get(0))
                .id();
        if (exprs.type(value).equals(DataType.NULL)) {
            value = context.operations.cast(value, DataType.list(DataType.NULL));
        } else if (!exprs.type(value).isNested() || exprs.type(value).kind() == DataType.Kind.MAP) {
            throw new BindingException("unnest takes a list or a struct, not " + exprs.type(value));
        }
        int lists = 0;
        for (DataType type = exprs.type(value);
                Coercion.isSequence(type) && lists < options.depth();
                type = type.elementType()) {
            lists++;
        }
        for (int level = lists - 1; level >= 0; level--) {
            value = elements(value, level);
        }
        List<Operand> columns = new ArrayList<>();
        spread(Operand.of(value), options.depth() - lists, options.keepParentNames(), columns);
        return columns;
    }

    private ExprId elements(ExprId list, int depth) {
        return exprs.column(levels.computeIfAbsent(depth, absent -> new LinkedHashMap<>())
                .computeIfAbsent(
                        list,
                        absent -> context.arena.newColumn(
                                "unnest", exprs.type(list).elementType())));
    }

    private void spread(Operand value, long depth, boolean keepParentNames, List<Operand> columns) {
        DataType type = exprs.type(value.id());
        if (depth == 0 || type.kind() != DataType.Kind.STRUCT) {
            columns.add(value);
            return;
        }
        for (int index = 0; index < type.fields().size(); index++) {
            String name = type.isTuple()
                    ? "element" + (index + 1)
                    : type.fields().get(index).name();
            String path = keepParentNames && !value.name().isEmpty() ? value.name() + "." + name : name;
            spread(
                    new Operand(context.operations.field(value.id(), index), false, path),
                    depth - 1,
                    keepParentNames,
                    columns);
        }
    }

    private Options options(List<Unbound> arguments, Scope scope) {
        long depth = 1;
        boolean keepParentNames = false;
        for (Unbound argument : arguments) {
            String name = argument instanceof Unbound.Aliased aliased ? Identifiers.fold(aliased.name()) : "";
            DataType type = name.equals("max_depth") ? DataType.BIGINT : DataType.BOOLEAN;
            Value value =
                    new ExpressionBinder(context, scope).evaluate(new Unbound.Cast(argument.unaliased(), type, false));
            if (value.isNull() || (name.equals("max_depth") && value.asLong() < 1)) {
                throw new BindingException("An option of unnest cannot be NULL, nor max_depth less than 1");
            }
            switch (name) {
                case "recursive" -> depth = value.asLong() == 0 ? depth : Long.MAX_VALUE;
                case "max_depth" -> depth = value.asLong();
                case "keep_parent_names" -> keepParentNames = value.asLong() != 0;
                default ->
                    throw new BindingException("The options of unnest are recursive, max_depth and keep_parent_names");
            }
        }
        return new Options(depth, keepParentNames);
    }

    /** Takes out the calls bound so far, to be planned apart from later ones. */
    Unnests detach() {
        Unnests detached = new Unnests(context);
        detached.levels.putAll(levels);
        levels.clear();
        return detached;
    }

    void plan(OperatorStack stack) {
        for (Map<ExprId, Column> level : levels.values()) {
            List<ExprId> lists = stack.prepare(List.copyOf(level.keySet()));
            stack.push(new PlanNode.Unnest(stack.schemaWith(level.values()), stack.top(), lists));
        }
    }
}
