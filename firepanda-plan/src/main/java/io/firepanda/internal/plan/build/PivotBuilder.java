package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites PIVOT as a SELECT of filtered aggregates, and UNPIVOT as one that unnests lists of names and values. */
final class PivotBuilder {
    private static final int MAX_COLUMNS = 100_000;

    /** A value for each key of one or more axes, as text, and the name of their column. */
    private record Cell(List<Unbound> tests, String name) {}

    private final Context context;
    private final Relation source;
    private final Scope outer;
    private final BoundRelation input;
    private final Scope scope;

    PivotBuilder(Context context, Relation source, Scope outer) {
        this.context = context;
        this.source = source;
        this.outer = outer;
        this.input = new FromBuilder(context).build(source, outer);
        this.scope = outer.enter(new QueryBlock(context, input.names()), Clause.FROM);
    }

    LogicalPlan pivot(Relation.Pivot pivot) {
        List<Unbound> keys =
                pivot.axes().stream().flatMap(axis -> axis.keys().stream()).toList();
        List<Unbound> aggregates = new Stars(context, scope).expandAll(pivot.aggregates());
        List<Unbound> groups = pivot.groups().isEmpty() && !keys.isEmpty()
                ? columnsNotIn(Lists.concat(keys, aggregates))
                : pivot.groups().stream().<Unbound>map(Unbound::name).toList();
        List<Unbound> items = new ArrayList<>(groups);
        if (keys.isEmpty()) {
            items.addAll(aggregates);
        }
        for (Cell cell : keys.isEmpty() ? List.<Cell>of() : cells(pivot.axes())) {
            for (Unbound aggregate : aggregates) {
                String suffix = aggregate instanceof Unbound.Aliased aliased
                        ? "_" + aliased.name()
                        : aggregates.size() > 1 ? "_" + SqlText.of(aggregate) : "";
                items.add(new Unbound.Aliased(
                        filtered(checked(aggregate.unaliased()), cell.tests()), cell.name() + suffix));
            }
        }
        return select(Select.of(items, source).withGroupBy(GroupBy.of(groups)), input);
    }

    private LogicalPlan select(Select select, BoundRelation rows) {
        LogicalPlan plan = new SelectBuilder(context, select, rows, outer).build();
        return new LogicalPlan(context.arena, plan.root(), ColumnNames.unique(plan.names()));
    }

    /** The input's columns that none of these expressions reads. */
    private List<Unbound> columnsNotIn(List<Unbound> expressions) {
        Set<String> read = new HashSet<>();
        expressions.forEach(expression -> namesIn(expression).forEach(name -> read.add(Identifiers.fold(name))));
        return input.names().star().stream()
                .filter(entry -> !read.contains(Identifiers.fold(entry.name())))
                .<Unbound>map(entry -> Unbound.name(entry.table(), entry.name()))
                .toList();
    }

    private static List<String> namesIn(Unbound expression) {
        if (expression instanceof Unbound.Scalar
                || expression instanceof Unbound.Exists
                || expression instanceof Unbound.Any
                || expression instanceof Unbound.Collect) {
            throw new BindingException("The expressions of a PIVOT or UNPIVOT cannot hold a subquery");
        }
        return expression instanceof Unbound.Name name
                ? List.of(name.last())
                : expression.children().stream()
                        .flatMap(child -> namesIn(child).stream())
                        .toList();
    }

    private static boolean isAggregate(Unbound expression) {
        return expression instanceof Unbound.Call call
                && call.modifiers().over() == null
                && FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction;
    }

    private static int countAggregates(Unbound expression) {
        if (expression instanceof Unbound.Name
                || (expression instanceof Unbound.Call call && call.modifiers().over() != null)) {
            throw new BindingException(
                    "In what a PIVOT computes, " + SqlText.of(expression) + " must be inside an aggregate");
        }
        return isAggregate(expression)
                ? 1
                : expression.children().stream()
                        .mapToInt(PivotBuilder::countAggregates)
                        .sum();
    }

    private static Unbound checked(Unbound expression) {
        if (expression.anyMatch(
                part -> part instanceof Unbound.Name name && name.parts().size() > 1)) {
            throw new BindingException("What a PIVOT computes cannot hold a qualified column");
        } else if (countAggregates(expression) != 1) {
            throw new BindingException("What a PIVOT computes must hold exactly one aggregate");
        }
        return expression;
    }

    private static Unbound filtered(Unbound expression, List<Unbound> tests) {
        if (expression instanceof Unbound.Call call && isAggregate(call)) {
            List<Unbound> all = Lists.concat(
                    tests, Stream.ofNullable(call.modifiers().filter()).toList());
            return call.with(call.modifiers().withFilter(new Unbound.And(all)));
        }
        return expression.map(child -> filtered(child, tests));
    }

    /** Every combination of the axes' values. */
    private List<Cell> cells(List<Relation.Axis> axes) {
        List<Cell> cells = cells(axes.get(0));
        for (Relation.Axis axis : axes.subList(1, axes.size())) {
            List<Cell> next = cells(axis);
            checkWidth((long) cells.size() * next.size());
            cells = cells.stream()
                    .flatMap(first -> next.stream()
                            .map(second -> new Cell(
                                    Lists.concat(first.tests(), second.tests()), first.name() + "_" + second.name())))
                    .toList();
        }
        checkWidth(cells.size());
        return cells;
    }

    private static void checkWidth(long columns) {
        if (columns > MAX_COLUMNS) {
            throw new LimitExceededException("A PIVOT may make at most " + MAX_COLUMNS + " columns");
        }
    }

    private List<Cell> cells(Relation.Axis axis) {
        if (axis.keys().stream().anyMatch(Unbound.Literal.class::isInstance)) {
            throw new BindingException("A PIVOT cannot be on a constant");
        } else if (axis.entries().isEmpty()) {
            return discover(axis).stream()
                    .map(values -> cell(axis, values, null))
                    .toList();
        }
        ExpressionBinder binder = new ExpressionBinder(context, scope);
        Set<List<Value>> seen = new HashSet<>();
        List<Cell> cells = new ArrayList<>();
        for (Relation.Entry entry : axis.entries()) {
            List<Value> values = entry.expressions().stream()
                    .map(value -> value instanceof Unbound.Name name
                            ? Value.varchar(name.last())
                            : binder.evaluate(asText(value)))
                    .toList();
            if (!seen.add(values)) {
                throw new BindingException("A value is listed twice in the IN of a PIVOT");
            }
            cells.add(cell(axis, values, entry.alias()));
        }
        return cells;
    }

    private static Cell cell(Relation.Axis axis, List<Value> values, @Nullable String alias) {
        if (values.size() != axis.keys().size()) {
            throw new BindingException(
                    "A PIVOT on " + axis.keys().size() + " keys cannot take " + values.size() + " values");
        }
        List<Unbound> tests = IntStream.range(0, values.size())
                .<Unbound>mapToObj(index -> new Unbound.Compare(
                        CompareOp.NOT_DISTINCT, asText(axis.keys().get(index)), new Unbound.Literal(values.get(index))))
                .toList();
        return new Cell(
                tests,
                alias != null
                        ? alias
                        : values.stream()
                                .map(value -> value.isNull() ? "NULL" : value.asString())
                                .collect(Collectors.joining("_")));
    }

    private static Unbound asText(Unbound value) {
        return new Unbound.Cast(value, DataType.VARCHAR, false);
    }

    /** Runs the axis's query, or else one for the distinct values of its keys. */
    private List<List<Value>> discover(Relation.Axis axis) {
        Select query = axis.query() != null
                ? Select.of(List.of(asText(new Unbound.Columns(Unbound.Star.ALL, false))), axis.query())
                : Select.of(Unbound.mapAll(axis.keys(), PivotBuilder::asText), source)
                        .withWhere(new Unbound.And(Unbound.mapAll(axis.keys(), key -> new Unbound.IsNull(key, true))))
                        .withDistinctOn(List.of())
                        .withOrder(List.of(Ordering.ascending(Unbound.Star.ALL)));
        LogicalPlan plan = context.queries().build(query, outer);
        if (!context.freeColumns(plan.root()).isEmpty()) {
            throw new BindingException("A PIVOT that reads an outer query must list its values with IN");
        }
        return context.environment.run(plan).stream().distinct().toList();
    }

    LogicalPlan unpivot(Relation.Unpivot unpivot) {
        List<Relation.Entry> entries = unpivot.entries().stream()
                .flatMap(entry -> expand(entry).stream())
                .toList();
        int width = unpivot.valueColumns().size();
        if (entries.isEmpty()
                || entries.stream().anyMatch(entry -> entry.expressions().size() != width)) {
            throw new BindingException(
                    "Each entry of this UNPIVOT must have " + width + " columns, one for each value column");
        }
        List<Unbound> items = new ArrayList<>(columnsNotIn(
                entries.stream().flatMap(entry -> entry.expressions().stream()).toList()));
        items.add(unnested(
                entries.stream()
                        .<Unbound>map(entry -> Unbound.text(nameOf(entry)))
                        .toList(),
                unpivot.nameColumn()));
        List<Unbound> present = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            int column = index;
            List<Unbound> values =
                    Lists.map(entries, entry -> entry.expressions().get(column));
            requireCommonType(values);
            items.add(unnested(values, unpivot.valueColumns().get(column)));
            present.add(new Unbound.IsNull(new Unbound.Positional(items.size()), true));
        }
        LogicalPlan all = select(Select.of(items, source), input);
        return unpivot.includeNulls()
                ? all
                : select(Select.all(unpivot).withWhere(new Unbound.And(present)), BoundRelation.of("unpivot", all));
    }

    /** An entry of one star or COLUMNS stands for an entry for each column. A literal names a column. */
    private List<Relation.Entry> expand(Relation.Entry entry) {
        List<Unbound> columns = Unbound.mapAll(
                entry.expressions(),
                column -> column instanceof Unbound.Literal literal && Operand.adapts(literal.value())
                        ? Unbound.name(String.valueOf(literal.value().payload()))
                        : column);
        List<Unbound> expanded = Unbound.mapAll(new Stars(context, scope).expandAll(columns), Unbound::unaliased);
        return columns.size() == 1
                ? expanded.stream()
                        .map(column -> new Relation.Entry(List.of(column), entry.alias()))
                        .toList()
                : List.of(new Relation.Entry(expanded, entry.alias()));
    }

    private String nameOf(Relation.Entry entry) {
        List<String> names = new ArrayList<>();
        for (Unbound expression : entry.expressions()) {
            List<String> read = namesIn(expression);
            if (read.size() != 1) {
                throw new BindingException("UNPIVOT needs " + SqlText.of(expression) + " to read exactly one column");
            }
            names.add(input.names().star().stream()
                    .map(Namespace.Entry::name)
                    .filter(read.get(0)::equalsIgnoreCase)
                    .findFirst()
                    .orElse(read.get(0)));
        }
        return entry.alias() != null ? entry.alias() : String.join("_", names);
    }

    /** The error names the first column of each type. */
    private void requireCommonType(List<Unbound> values) {
        List<DataType> types =
                Lists.map(select(Select.of(values, source), input).schema().fields(), Field::type);
        if (Coercion.commonType(Lists.map(types, Argument::of)) == null) {
            throw new BindingException("UNPIVOT cannot put these in one column: "
                    + types.stream()
                            .distinct()
                            .map(type -> SqlText.of(values.get(types.indexOf(type))) + " (" + type + ")")
                            .collect(Collectors.joining(", "))
                    + ". Cast them to one type first.");
        }
    }

    private static Unbound unnested(List<Unbound> values, String name) {
        return new Unbound.Aliased(Unbound.call("unnest", Unbound.call("list_value", values)), name);
    }
}
