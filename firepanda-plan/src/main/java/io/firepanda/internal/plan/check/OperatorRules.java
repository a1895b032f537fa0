package io.firepanda.internal.plan.check;

import static io.firepanda.internal.plan.check.MalformedPlanException.require;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each operator's own rules. A case checks a node, and gives the types that its schema must have. */
record OperatorRules(PlanArena arena, ExprValidator validator, Map<Integer, List<Column>> recursions)
        implements PlanNode.Visitor<List<DataType>> {
    @Override
    public List<DataType> get(PlanNode.Get node) {
        validator.requireType(node.filters(), DataType.BOOLEAN);
        List<DataType> available = sourceTypes(node.source());
        boolean hasRowIds = node.source() instanceof Source.Stored stored && stored.data() instanceof FetchableSource;
        return Lists.map(node.columns(), position -> {
            if (hasRowIds && position < 0 && FetchableSource.codesOf(position) < available.size()) {
                return DataType.BIGINT;
            }
            require(position >= 0 && position < available.size(), "it reads a column that its source lacks");
            return available.get(position);
        });
    }

    private List<DataType> sourceTypes(Source source) {
        if (source instanceof Source.Stored stored) {
            return stored.data().schema().types();
        }
        if (source instanceof Source.Shared shared) {
            return typesOf(shared.definition());
        }
        List<Column> working = recursions.get(((Source.Working) source).binding());
        if (working == null) {
            throw new MalformedPlanException("it reads a working table outside its recursive step");
        }
        return Lists.map(working, Column::type);
    }

    @Override
    public List<DataType> tableFunction(PlanNode.TableFunction node) {
        require(Set.of("range", "generate_series").contains(node.function()), "its function is unknown");
        require(node.arguments().size() == 3, "it needs a start, a stop and a step");
        DataType type = arena.exprs().type(node.arguments().get(0));
        boolean isTime = type.equals(DataType.TIMESTAMP) || type.equals(DataType.TIMESTAMPTZ);
        validator.requireType(node.arguments().subList(0, 2), isTime ? type : DataType.BIGINT);
        validator.requireType(node.arguments().subList(2, 3), isTime ? DataType.INTERVAL : DataType.BIGINT);
        return List.of(type);
    }

    @Override
    public List<DataType> values(PlanNode.Values node) {
        List<DataType> types = Lists.map(node.schema(), Column::type);
        node.rows().forEach(row -> require(types(row).equals(types), "a row does not have its types"));
        return types;
    }

    @Override
    public List<DataType> projection(PlanNode.Projection node) {
        Set<ColumnId> inputs = arena.columnIds(node.input());
        for (int index = 0;
                index < Math.min(node.schema().size(), node.expressions().size());
                index++) {
            ColumnId id = node.schema().get(index).id();
            require(
                    !inputs.contains(id)
                            || id.equals(
                                    arena.exprs().columnId(node.expressions().get(index))),
                    "it gives an input's id to another value");
        }
        return types(node.expressions());
    }

    @Override
    public List<DataType> filter(PlanNode.Filter node) {
        validator.requireType(node.conjuncts(), DataType.BOOLEAN);
        return passing(node, arena.schema(node.input()), List.of());
    }

    @Override
    public List<DataType> aggregate(PlanNode.Aggregate node) {
        List<DataType> types = new ArrayList<>(types(node.keys()));
        node.calls().forEach(call -> types.add(call(call, false)));
        if (!node.groupingSets().isEmpty()) {
            int keys = node.keys().size();
            node.groupingSets()
                    .forEach(mask -> require(keys >= Long.SIZE || mask >>> keys == 0, "a set names a key it lacks"));
            types.add(DataType.BIGINT);
        }
        return types;
    }

    private DataType call(AggregateCall call, boolean overWindow) {
        FunctionDefinition function = FunctionRegistry.builtIn().find(call.function());
        require(
                function instanceof AggregateFunction || (overWindow && function instanceof WindowFunction),
                call.function() + " is not an aggregate");
        if (call.filter() != null) {
            validator.requireType(List.of(call.filter()), DataType.BOOLEAN);
        }
        return call.type();
    }

    @Override
    public List<DataType> window(PlanNode.Window node) {
        require(
                node.limit() == PlanNode.NO_LIMIT || (node.limit() >= 0 && node.isRanking()),
                "its limit is not on one rank");
        for (WindowCall call : node.calls()) {
            bound(call, call.frame().start());
            bound(call, call.frame().end());
        }
        return passing(node, arena.schema(node.input()), Lists.map(node.calls(), call -> call(call.call(), true)));
    }

    private void bound(WindowCall call, WindowFrame.Bound bound) {
        ExprId offset = bound.offset();
        require(
                (offset != null)
                        == (bound.edge() == WindowFrame.Edge.PRECEDING || bound.edge() == WindowFrame.Edge.FOLLOWING),
                "exactly PRECEDING and FOLLOWING have an offset");
        if (offset != null && call.frame().unit() == WindowFrame.Unit.RANGE) {
            require(call.order().size() == 1, "a RANGE with an offset needs one order key");
            validator.requireType(
                    List.of(offset), arena.exprs().type(call.order().get(0).expression()));
        } else if (offset != null) {
            validator.requireType(List.of(offset), DataType.BIGINT);
        }
    }

    @Override
    public List<DataType> join(PlanNode.Join node) {
        JoinKind kind = node.kind();
        validator.requireType(node.conditions(), DataType.BOOLEAN);
        Set<ColumnId> left = arena.columnIds(node.left());
        require(Collections.disjoint(left, arena.columnIds(node.right())), "its inputs share a column id");
        require(left.containsAll(node.outerColumns()), "an outer column is not one of its left input");
        require(node.outerColumns().isEmpty() || kind.canBeDependent(), "its kind cannot be dependent");
        ExprId comparison = node.comparison();
        if (kind == JoinKind.ASOF || kind == JoinKind.ASOF_LEFT) {
            require(
                    comparison != null && arena.exprs().get(comparison) instanceof BoundExpr.Comparison,
                    "an as-of join needs an inequality");
        } else if (comparison != null) {
            require(kind == JoinKind.MARK || kind == JoinKind.NULL_AWARE_ANTI, "its kind takes no comparison");
            validator.requireType(List.of(comparison), DataType.BOOLEAN);
        }
        return kind == JoinKind.MARK
                ? passing(node, arena.schema(node.left()), List.of(DataType.BOOLEAN))
                : passing(node, arena.joinSchema(kind, node.left(), node.right(), null), List.of());
    }

    @Override
    public List<DataType> order(PlanNode.Order node) {
        require(node.limit() >= PlanNode.NO_LIMIT, "its limit is negative");
        return passing(node, arena.schema(node.input()), List.of());
    }

    @Override
    public List<DataType> limit(PlanNode.Limit node) {
        require(node.limit() >= PlanNode.NO_LIMIT && node.offset() >= 0, "its limit or offset is negative");
        return passing(node, arena.schema(node.input()), List.of());
    }

    @Override
    public List<DataType> distinct(PlanNode.Distinct node) {
        return passing(node, arena.schema(node.input()), List.of());
    }

    @Override
    public List<DataType> setOp(PlanNode.SetOp node) {
        int count = node.inputs().size();
        require(count == 2 || (count > 2 && node.kind() == SetOpKind.UNION), "it has the wrong number of inputs");
        return commonTypes(node);
    }

    @Override
    public List<DataType> unnest(PlanNode.Unnest node) {
        require(!node.lists().isEmpty(), "it has no list");
        return passing(node, arena.schema(node.input()), Lists.map(types(node.lists()), type -> {
            require(Coercion.isSequence(type), "it unnests what is not a list");
            return type.elementType();
        }));
    }

    @Override
    public List<DataType> recursiveCte(PlanNode.RecursiveCte node) {
        node.keys().forEach(key -> require(key >= 0 && key < node.schema().size(), "a key is not one of its columns"));
        return commonTypes(node);
    }

    private List<DataType> commonTypes(PlanNode node) {
        List<DataType> types = typesOf(node.inputs().get(0));
        node.inputs().forEach(input -> require(typesOf(input).equals(types), "its inputs differ in their types"));
        return types;
    }

    /** The types of a node whose schema starts with columns of its inputs. */
    private static List<DataType> passing(PlanNode node, List<Column> passed, List<DataType> added) {
        require(
                node.schema().size() >= passed.size()
                        && PlanArena.ids(node.schema().subList(0, passed.size()))
                                .equals(PlanArena.ids(passed)),
                "its schema does not start with its input's columns");
        return Lists.concat(Lists.map(passed, Column::type), added);
    }

    private List<DataType> types(List<ExprId> ids) {
        return Lists.map(ids, arena.exprs()::type);
    }

    private List<DataType> typesOf(NodeId id) {
        return Lists.map(arena.schema(id), Column::type);
    }
}
