package io.firepanda.internal.plan.build;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grouping keys and aggregate calls of a block. */
final class Aggregation {
    private static final int MAX_SET_KEYS = Long.SIZE - 1;

    private final Context context;
    private final ExprArena exprs;
    private final Map<ExprId, Column> keys = new LinkedHashMap<>();
    private final Map<AggregateCall, Column> calls = new LinkedHashMap<>();
    private final Map<Integer, ExprId> itemKeys = new HashMap<>();
    /**
     * Keys that are recognized by how they are written: those that bind to new columns each time, as subqueries and
     * lambdas do, and constants, which a grouping set may turn to NULL.
     */
    private final Map<Unbound, ExprId> writtenKeys = new HashMap<>();

    private final Set<ColumnId> results = new HashSet<>();

    private List<Long> sets = List.of();
    private @Nullable Column mask;
    private boolean explicit;

    Aggregation(Context context) {
        this.context = context;
        this.exprs = context.exprs;
    }

    /** Binds GROUP BY, unless it is GROUP BY ALL. */
    void bindKeys(GroupBy groupBy, Scope scope) {
        explicit = !groupBy.sets().isEmpty();
        Map<ExprId, Integer> keyPositions = new HashMap<>();
        List<Integer> positions = new ArrayList<>();
        for (Unbound written : groupBy.keys()) {
            ExprId key = context.within(
                    written, () -> bindKey(written, groupBy.sets().size() > 1, scope));
            positions.add(keyPositions.computeIfAbsent(key, absent -> keyPositions.size()));
        }
        if (groupBy.sets().size() > 1) {
            if (keys.size() > MAX_SET_KEYS) {
                throw new LimitExceededException("Grouping sets may have at most " + MAX_SET_KEYS + " keys");
            }
            sets = groupBy.sets().stream()
                    .map(set ->
                            set.stream().map(key -> 1L << positions.get(key)).reduce(0L, (a, b) -> a | b))
                    .toList();
            mask = context.arena.newColumn("grouping_set", DataType.BIGINT);
        }
    }

    private ExprId bindKey(Unbound written, boolean hasSets, Scope scope) {
        QueryBlock block = scope.block();
        int item = itemNamedBy(written, block);
        Unbound expression = item < 0 ? written : block.items().get(item);
        if (item >= 0 && itemKeys.containsKey(item)) {
            return itemKeys.get(item);
        }
        Operand key = new ExpressionBinder(context, scope.beforeItem(Math.max(item, 0))).bind(expression);
        addKey(key.id(), key.name().isEmpty() ? SqlText.of(expression) : key.name());
        if (item >= 0) {
            itemKeys.put(item, key.id());
        }
        if ((item < 0 && hasSets && context.operations.isConstant(key.id()))
                || block.subqueries.makesAny(exprs.columnsUsed(key.id()))
                || expression.anyMatch(part -> part instanceof Unbound.Lambda || Unnests.isCall(part))) {
            writtenKeys.putIfAbsent(expression.unaliased(), key.id());
        }
        return key.id();
    }

    /** The item that a key names by position, or by an alias that is no column's name; or -1. */
    private static int itemNamedBy(Unbound key, QueryBlock block) {
        if (key instanceof Unbound.Name name) {
            boolean isAlias = name.parts().size() == 1
                    ? block.names.find(name.last()) == null
                    : NameResolver.isAliasReference(name.parts(), block);
            return isAlias ? block.aliasedItem(name.last(), Integer.MAX_VALUE) : -1;
        }
        return key instanceof Unbound.Literal literal && literal.value().type().isInteger()
                ? SelectList.ordinal(literal.value(), block.items().size(), "GROUP BY")
                : -1;
    }

    /** GROUP BY ALL: an item is a key if it varies by row and holds no aggregate. */
    void inferKey(Operand item, QueryBlock block, Set<ColumnId> input) {
        Set<ColumnId> reached = block.subqueries.reach(item.id());
        if (block.windows.makesAny(reached) || block.unnests.makesAny(reached)) {
            throw new BindingException("GROUP BY ALL cannot group by a window function or an unnest");
        } else if (!makesAny(reached) && (!Collections.disjoint(reached, input) || exprs.isVolatile(item.id()))) {
            addKey(item.id(), item.name());
        } else if (!Collections.disjoint(reached, input)) {
            throw new BindingException(
                    "Under GROUP BY ALL, " + item.name() + " cannot mix aggregates with other columns");
        }
    }

    /** GROUP BY ALL also groups by the columns that HAVING reads outside aggregates. */
    void inferKeys(ExprId having, Set<ColumnId> input) {
        if (exprs.get(having) instanceof BoundExpr.ColumnRef ref && input.contains(ref.column())) {
            addKey(having, "key");
        } else if (!isKey(having)) {
            exprs.get(having).children().forEach(child -> inferKeys(child, input));
        }
    }

    private void addKey(ExprId key, String label) {
        keys.computeIfAbsent(key, absent -> context.arena.newColumn(label, exprs.type(key)));
    }

    boolean isKey(ExprId expression) {
        return keys.containsKey(expression);
    }

    /** The column of the key that GROUP BY named by this item's alias or position, if it did. */
    @Nullable
    ExprId keyOfItem(int index) {
        return columnOf(itemKeys.get(index));
    }

    @Nullable
    ExprId keyWrittenAs(Unbound expression) {
        return writtenKeys.isEmpty() || expression instanceof Unbound.Name
                ? null
                : columnOf(writtenKeys.get(expression));
    }

    private @Nullable ExprId columnOf(@Nullable ExprId key) {
        return key == null ? null : exprs.column(requireNonNull(keys.get(key)));
    }

    ExprId add(AggregateCall call, String label) {
        Column result = calls.computeIfAbsent(call, absent -> context.arena.newColumn(label, call.type()));
        results.add(result.id());
        return exprs.column(result);
    }

    boolean makesAny(Set<ColumnId> columns) {
        return !Collections.disjoint(results, columns);
    }

    /** GROUPING: a bit for each argument, first to last, that is set where the row's set does not group by it. */
    ExprId grouping(List<Unbound> arguments, Scope scope) {
        if (!scope.clause().followsGrouping()) {
            throw scope.clause().forbids("GROUPING");
        } else if (keys.isEmpty() || arguments.size() > MAX_SET_KEYS) {
            throw new BindingException("GROUPING needs a GROUP BY, and at most " + MAX_SET_KEYS + " arguments");
        }
        List<ExprId> bound = List.copyOf(keys.keySet());
        List<ExprId> columns = exprs.columns(List.copyOf(keys.values()));
        List<Integer> positions = new ArrayList<>();
        for (Operand argument : new ExpressionBinder(context, scope).bindAll(arguments)) {
            positions.add(Math.max(bound.indexOf(argument.id()), columns.indexOf(argument.id())));
        }
        if (positions.contains(-1)) {
            throw new BindingException("Each argument of GROUPING must be a key of the GROUP BY");
        }
        return groupingOf(
                positions.isEmpty() ? IntStream.range(0, keys.size()).boxed().toList() : positions);
    }

    private ExprId groupingOf(List<Integer> positions) {
        ExprId zero = exprs.constant(Value.bigint(0));
        if (mask == null) {
            return zero;
        }
        List<ExprId> bits = new ArrayList<>();
        for (int index = 0; index < positions.size(); index++) {
            ExprId grouped = context.operations.call(
                    "&", exprs.column(mask), exprs.constant(Value.bigint(1L << positions.get(index))));
            ExprId bit = exprs.constant(Value.bigint(1L << (positions.size() - 1 - index)));
            bits.add(exprs.add(new BoundExpr.Case(
                    List.of(exprs.compare(CompareOp.EQUAL, grouped, zero), bit, zero), DataType.BIGINT)));
        }
        return bits.stream()
                .reduce((left, right) -> context.operations.call("|", left, right))
                .orElseThrow();
    }

    /** Pushes the Aggregate, if the block groups at all. */
    void plan(OperatorStack stack, Namespace names, boolean hasHaving) {
        if (!explicit && !hasHaving && keys.isEmpty() && calls.isEmpty()) {
            return;
        }
        List<ExprId> prepared = stack.prepare(List.copyOf(keys.keySet()));
        List<AggregateCall> preparedCalls = calls.keySet().stream()
                .map(call -> call.mapExpressions(stack::prepare))
                .toList();
        List<Column> schema = Stream.of(keys.values().stream(), calls.values().stream(), Stream.ofNullable(mask))
                .flatMap(part -> part)
                .toList();
        Map<ExprId, String> input = new HashMap<>();
        context.arena.schema(stack.top()).forEach(column -> input.put(exprs.column(column), column.label()));
        names.physical().forEach(entry -> input.replace(entry.value(), entry.name()));
        stack.pushGrouping(
                new PlanNode.Aggregate(schema, stack.top(), prepared, preparedCalls, sets), id -> regroup(id, input));
    }

    private ExprId regroup(ExprId id, Map<ExprId, String> input) {
        Column key = keys.get(id);
        if (key != null && !context.operations.isConstant(id)) {
            return exprs.column(key);
        } else if (input.containsKey(id)) {
            throw new BindingException("The column " + Identifiers.quote(input.get(id))
                    + " must be in the GROUP BY or inside an aggregate");
        }
        return exprs.mapChildren(id, child -> regroup(child, input));
    }
}
