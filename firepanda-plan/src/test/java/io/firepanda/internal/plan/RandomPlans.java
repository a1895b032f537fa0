package io.firepanda.internal.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import io.firepanda.types.Schema;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Generates well-formed plans over every operator, kind of expression and type, with correlated subqueries. */
public final class RandomPlans {
    private static final DataType PAIR =
            DataType.struct(List.of(new Field("a b", DataType.DOUBLE), new Field("c", DataType.list(DataType.BLOB))));
    private static final List<Value> CONSTANTS = List.of(
            Value.nullOf(DataType.NULL),
            Value.nullOf(DataType.DATE),
            Value.bigint(Long.MIN_VALUE),
            Value.varchar("it's \"two\"\nlines \uD83D\uDC3C"),
            Value.exact(DataType.TINYINT, BigInteger.valueOf(-128)),
            Value.exact(DataType.SMALLINT, BigInteger.TEN),
            Value.exact(DataType.HUGEINT, BigInteger.ONE.shiftLeft(100)),
            Value.exact(DataType.decimal(4, 3), BigInteger.valueOf(-50)),
            Value.exact(DataType.decimal(38, 10), BigInteger.TEN.pow(37)),
            new Value(DataType.FLOAT, (double) 0.1f),
            new Value(DataType.DOUBLE, -0.0),
            new Value(DataType.DOUBLE, Double.NaN),
            new Value(DataType.DATE, -3L),
            new Value(DataType.TIME, 1L),
            new Value(DataType.TIMESTAMP, Long.MAX_VALUE),
            new Value(DataType.TIMESTAMPTZ, 1_700_000_000_000_001L),
            new Value(DataType.INTERVAL, new Interval(1, -2, 3)),
            new Value(PAIR, Arrays.asList(null, List.of("\u00ff\u0000", ""))));
    private static final Schema SCHEMA = Schema.of(new Field("a", DataType.BIGINT), new Field("b", DataType.BIGINT));

    public static final Table NAMED = new Table(SCHEMA, List.of());
    public static final Table UNNAMED = new Table(SCHEMA, List.of());

    private final Random random;
    private final PlanArena arena = new PlanArena();
    private final ExprArena exprs = arena.exprs();

    /** What a subtree may read besides its inputs. */
    private record Scope(List<Column> outer, List<Source> sources) {}

    private RandomPlans(long seed) {
        this.random = new Random(seed);
    }

    public static LogicalPlan of(long seed) {
        RandomPlans plans = new RandomPlans(seed);
        List<Source> sources = List.of(new Source.Stored(NAMED, "t"), new Source.Stored(UNNAMED, null));
        NodeId root = plans.node(4, new Scope(List.of(), sources));
        return new LogicalPlan(plans.arena, root, Lists.map(plans.arena.schema(root), Column::label));
    }

    /** A subtree whose first column is a BIGINT. */
    private NodeId node(int depth, Scope scope) {
        if (depth == 0) {
            return leaf(scope);
        }
        NodeId input = node(random.nextInt(depth), scope);
        List<Column> schema = arena.schema(input);
        List<Column> visible = Lists.concat(schema, scope.outer());
        return switch (random.nextInt(14)) {
            case 0 -> {
                Value constant = pick(CONSTANTS);
                yield arena.projection(
                        input,
                        List.of(schema.get(0), column(), arena.newColumn("a", constant.type())),
                        List.of(exprs.column(schema.get(0)), number(visible), exprs.constant(constant)));
            }
            case 1 -> arena.filter(input, List.of(condition(visible), condition(visible)));
            case 2 -> aggregate(input, visible);
            case 3 -> arena.add(new PlanNode.Window(plusOne(schema), input, List.of(window(visible))));
            case 4 -> arena.add(new PlanNode.Order(schema, input, order(visible), random.nextInt(3) - 1));
            case 5 -> arena.add(new PlanNode.Limit(schema, input, random.nextInt(3) - 1, random.nextInt(2)));
            case 6 -> arena.add(new PlanNode.Distinct(schema, input, List.of(number(visible)), order(visible)));
            case 7 ->
                arena.add(new PlanNode.SetOp(
                        List.of(column()),
                        pick(List.of(SetOpKind.values())),
                        random.nextBoolean(),
                        List.of(first(input), first(node(depth - 1, scope)))));
            case 8 -> {
                ExprId list = exprs.constant(new Value(DataType.list(DataType.BIGINT), List.of(1L, 2L)));
                yield arena.add(new PlanNode.Unnest(plusOne(schema), input, List.of(list)));
            }
            case 9 -> recursion(input, depth, scope);
            case 10 -> node(depth - 1, reading(scope, new Source.Shared(input)));
            default -> join(input, depth, scope);
        };
    }

    private NodeId leaf(Scope scope) {
        List<Column> one = List.of(column());
        List<ExprId> three = List.of(bigint(), bigint(), bigint());
        return arena.add(
                switch (random.nextInt(6)) {
                    case 0 -> new PlanNode.TableFunction(one, "range", three);
                    case 1 -> new PlanNode.Values(one, List.of(List.of(number(scope.outer())), List.of(bigint())));
                    case 2 -> new PlanNode.Get(one, pick(scope.sources()), List.of(0), List.of(condition(one)));
                    default -> new PlanNode.Get(one, pick(scope.sources()), List.of(0), List.of());
                });
    }

    private NodeId aggregate(NodeId input, List<Column> visible) {
        List<AggregateCall> calls = List.of(count(visible));
        List<ExprId> keys = List.of(number(visible));
        return arena.add(
                switch (random.nextInt(3)) {
                    case 0 -> new PlanNode.Aggregate(List.of(column()), input, List.of(), calls, List.of());
                    case 1 -> new PlanNode.Aggregate(List.of(column(), column()), input, keys, calls, List.of());
                    default ->
                        new PlanNode.Aggregate(
                                List.of(column(), column(), column()), input, keys, calls, List.of(1L, 0L));
                });
    }

    private NodeId recursion(NodeId anchor, int depth, Scope scope) {
        int binding = arena.newBinding();
        NodeId step = node(depth - 1, reading(scope, new Source.Working(binding, random.nextBoolean())));
        return arena.add(new PlanNode.RecursiveCte(
                List.of(column()),
                binding,
                first(anchor),
                first(step),
                random.nextBoolean(),
                random.nextBoolean() ? List.of(0) : List.of()));
    }

    private NodeId join(NodeId left, int depth, Scope scope) {
        JoinKind kind = pick(List.of(JoinKind.values()));
        List<Column> outer = kind.canBeDependent() && random.nextInt(4) > 0 ? arena.schema(left) : List.of();
        NodeId right = node(depth - 1, new Scope(Lists.concat(scope.outer(), outer), scope.sources()));
        List<Column> visible = Lists.concat(Lists.concat(arena.schema(left), arena.schema(right)), scope.outer());
        boolean compares = Set.of(JoinKind.MARK, JoinKind.NULL_AWARE_ANTI, JoinKind.ASOF, JoinKind.ASOF_LEFT)
                .contains(kind);
        return arena.add(new PlanNode.Join(
                arena.joinSchema(kind, left, right, arena.newColumn("mark", DataType.BOOLEAN)),
                kind,
                left,
                right,
                random.nextBoolean() ? List.of(condition(visible)) : List.of(),
                compares
                        ? exprs.compare(CompareOp.LESS, number(arena.schema(left)), number(arena.schema(right)))
                        : null,
                PlanArena.ids(outer)));
    }

    private AggregateCall count(List<Column> visible) {
        return new AggregateCall(
                "count",
                List.of(number(visible)),
                DataType.BIGINT,
                random.nextBoolean(),
                random.nextBoolean() ? condition(visible) : null,
                order(visible));
    }

    private WindowCall window(List<Column> visible) {
        WindowFrame frame = new WindowFrame(
                pick(List.of(WindowFrame.Unit.values())),
                new WindowFrame.Bound(WindowFrame.Edge.PRECEDING, number(visible)),
                new WindowFrame.Bound(WindowFrame.Edge.CURRENT_ROW, null),
                pick(List.of(WindowFrame.Exclusion.values())));
        return new WindowCall(count(visible), random.nextBoolean(), List.of(number(visible)), order(visible), frame);
    }

    private List<SortKey> order(List<Column> visible) {
        return List.of(new SortKey(number(visible), random.nextBoolean(), random.nextBoolean()));
    }

    private ExprId condition(List<Column> visible) {
        return exprs.add(
                switch (random.nextInt(12)) {
                    case 0 -> new BoundExpr.And(List.of(condition(visible), condition(visible)));
                    case 1 -> new BoundExpr.Or(List.of(condition(visible), condition(visible)));
                    case 2 -> new BoundExpr.Not(condition(visible));
                    case 3 -> new BoundExpr.IsNull(number(visible), random.nextBoolean());
                    case 4 -> new BoundExpr.InList(number(visible), List.of(bigint(), number(visible)));
                    case 5, 6 -> new BoundExpr.Comparison(pick(List.of(CompareOp.values())), number(visible), bigint());
                    default -> new BoundExpr.Comparison(CompareOp.EQUAL, number(visible), number(visible));
                });
    }

    private ExprId number(List<Column> visible) {
        DataType type = DataType.BIGINT;
        List<Column> numbers =
                visible.stream().filter(column -> column.type().equals(type)).toList();
        return switch (random.nextInt(20)) {
            case 0 -> exprs.add(new BoundExpr.Cast(exprs.constant(pick(CONSTANTS)), type, random.nextBoolean()));
            case 1 -> exprs.add(new BoundExpr.Case(List.of(condition(visible), number(visible), bigint()), type));
            case 2 -> exprs.add(new BoundExpr.Coalesce(List.of(number(visible), bigint()), type));
            case 3 -> exprs.add(new BoundExpr.Try(number(visible), type));
            case 4 -> exprs.add(new BoundExpr.Fetch(new Source.Stored(NAMED, "t"), 1, number(visible), type));
            default -> numbers.isEmpty() ? bigint() : exprs.column(pick(numbers));
        };
    }

    private static Scope reading(Scope scope, Source source) {
        return new Scope(scope.outer(), Lists.concat(scope.sources(), List.of(source, source)));
    }

    private NodeId first(NodeId id) {
        return arena.select(id, arena.schema(id).subList(0, 1));
    }

    private List<Column> plusOne(List<Column> schema) {
        return Lists.concat(schema, List.of(column()));
    }

    private Column column() {
        return arena.newColumn(pick(List.of("a", "b", "two words")), DataType.BIGINT);
    }

    private ExprId bigint() {
        return exprs.constant(Value.bigint(random.nextInt(5)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
