package io.firepanda.internal.optimizer.analysis;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Guesses how many rows each node gives, from the scans upward. Nothing is worked out until it is asked for. */
public final class Estimates {
    private static final double UNKNOWN_ROWS = 1000;
    private static final double LIST_LENGTH = 5;
    private static final double RECURSION_ROUNDS = 10;

    /** An anti join is written because some rows have no match, whatever the keys' counts suggest. */
    private static final double LEAST_UNMATCHED = 0.2;

    /** Keys whose ranges overlap more than this are taken to cover the same. */
    private static final double MAX_SMALL_OVERLAP = 0.25;

    private final PlanArena arena;
    private final ExprArena exprs;
    private final Lineage lineage;
    private final Samples samples;
    private final Rows rule = new Rows();
    private final Map<NodeId, Double> known = new HashMap<>();
    private final Map<ColumnAt, Double> domains = new HashMap<>();

    private record ColumnAt(NodeId node, ExprId column) {}

    public Estimates(PlanArena arena, Lineage lineage, ConstantEvaluator evaluator) {
        this.samples = new Samples(arena.exprs(), evaluator);
        this.arena = arena;
        this.exprs = arena.exprs();
        this.lineage = lineage;
    }

    /** At least 1, so that a poor guess does not make everything above it look free. */
    public double rows(NodeId id) {
        Double rows = known.get(id);
        if (rows == null) {
            rows = Math.max(1, Math.min(arena.node(id).accept(rule), Long.MAX_VALUE));
            known.put(id, rows);
        }
        return rows;
    }

    /** For predicates over a node's rows. */
    public Selectivity selectivity(NodeId id) {
        return new Selectivity(exprs, lineage, expression -> domain(id, expression));
    }

    /** For the filters of a Get. */
    public Selectivity selectivity(PlanNode.Get get) {
        return new Selectivity(exprs, lineage, expression -> domain(expression, column -> sourceDomain(get, column)));
    }

    /**
     * How many distinct values an expression draws from. A predicate on the column itself narrows that; one on another
     * column only thins out the rows.
     */
    public double domain(NodeId id, ExprId expression) {
        return domain(expression, column -> columnDomain(id, column));
    }

    /**
     * As {@link #domain}, for a join key that must equal some others. If those cover only a small part of its range, as sales cover
     * a few years of a calendar, then a filter mostly picks rows from that part, and they have all of the matches.
     */
    public double domainAgainst(NodeId id, ExprId key, List<ExprId> others) {
        double values = domain(id, key);
        ValueRange own = lineage.errors().range(key);
        PlanNode.Get scan = own == null ? null : scanOf(id, key);
        if (own == null || scan == null || scan.filters().isEmpty() || lineage.origin(key) == null) {
            return values;
        }
        ValueRange shared = own;
        for (ExprId other : others) {
            shared = shared.intersection(requireNonNull(lineage.errors().range(other)));
        }
        double overlap = shared.length() / own.length();
        if (overlap <= 0 || overlap > MAX_SMALL_OVERLAP) {
            return values;
        }
        double narrowed = values * overlap / Math.max(overlap, samples.shareWithin(scan, position(scan, key), shared));
        return Math.max(narrowed, Math.min(values, rule.get(scan)));
    }

    /** The scan whose column a node passes on under the same id, if there is one. */
    private PlanNode.@Nullable Get scanOf(NodeId id, ExprId column) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get) {
            return position(get, column) < 0 ? null : get;
        }
        for (NodeId input : node.inputs()) {
            if (position(arena.node(input), column) >= 0) {
                return scanOf(input, column);
            }
        }
        return null;
    }

    private double domain(ExprId expression, ToDoubleFunction<ExprId> ofColumn) {
        BoundExpr expr = exprs.get(expression);
        double values = expr instanceof BoundExpr.ColumnRef ? ofColumn.applyAsDouble(expression) : 1;
        for (ExprId child : expr.children()) {
            values = Math.max(values, domain(child, ofColumn));
        }
        if (expr instanceof BoundExpr.Call
                && !expr.children().stream().allMatch(child -> exprs.type(child).isNumeric())) {
            // Unlike arithmetic, a function of a date or a string mostly takes a part of it.
            values = Math.sqrt(values);
        }
        return Math.max(1, expr.type().equals(DataType.BOOLEAN) ? Math.min(values, 2) : values);
    }

    private double columnDomain(NodeId id, ExprId column) {
        ColumnAt key = new ColumnAt(id, column);
        Double values = domains.get(key);
        if (values == null) {
            values = findDomain(id, column);
            domains.put(key, values);
        }
        return values;
    }

    private double findDomain(NodeId id, ExprId column) {
        PlanNode node = arena.node(id);
        int index = position(node, column);
        if (index < 0) {
            return 1;
        } else if (node instanceof PlanNode.Get get) {
            return sourceDomain(get, column) * selectivity(get).of(about(column, get.filters()));
        } else if (node instanceof PlanNode.Filter filter) {
            return columnDomain(filter.input(), column)
                    * selectivity(filter.input()).of(about(column, filter.conjuncts()));
        } else if (node instanceof PlanNode.Projection projection) {
            return domain(projection.input(), projection.expressions().get(index));
        } else if (node instanceof PlanNode.Aggregate aggregate
                && index < aggregate.keys().size()) {
            return domain(aggregate.input(), aggregate.keys().get(index));
        } else if (node instanceof PlanNode.SetOp) {
            // The inputs of a union mostly draw from the same values, or else each from one of its own.
            return node.inputs().stream()
                    .mapToDouble(input ->
                            domain(input, exprs.column(arena.schema(input).get(index))))
                    .reduce(node.inputs().size(), Math::max);
        }
        for (NodeId input : node.inputs()) {
            if (position(arena.node(input), column) >= 0) {
                return columnDomain(input, column);
            }
        }
        return rows(id);
    }

    private int position(PlanNode node, ExprId column) {
        ColumnId id = exprs.columnId(column);
        for (int index = 0; index < node.schema().size(); index++) {
            if (node.schema().get(index).id().equals(id)) {
                return index;
            }
        }
        return -1;
    }

    private List<ExprId> about(ExprId column, List<ExprId> conjuncts) {
        Set<ColumnId> only = exprs.columnsUsed(column);
        return conjuncts.stream()
                .filter(conjunct -> exprs.columnsUsed(conjunct).equals(only))
                .toList();
    }

    private double sourceDomain(PlanNode.Get get, ExprId column) {
        int index = position(get, column);
        int position = index < 0 ? PlanNode.Get.ROW_ID : get.columns().get(index);
        if (position != PlanNode.Get.ROW_ID && get.source() instanceof Source.Shared shared) {
            return columnDomain(
                    shared.definition(),
                    exprs.column(arena.schema(shared.definition()).get(position)));
        }
        double rows = sourceRows(get.source());
        if (position == PlanNode.Get.ROW_ID || !(get.source() instanceof Source.Stored stored)) {
            return rows;
        }
        OptionalLong counted = stored.data().distinctCount(position < 0 ? FetchableSource.codesOf(position) : position);
        ValueRange range = lineage.errors().range(column);
        double most = range == null ? rows : Math.min(rows, range.length());
        if (counted.isPresent()) {
            return Math.min(most, (double) counted.getAsLong());
        }
        return range == null ? Math.sqrt(rows) : most;
    }

    private double sourceRows(Source source) {
        if (source instanceof Source.Stored stored) {
            return (double) stored.data().rowCount();
        }
        return source instanceof Source.Shared shared ? rows(shared.definition()) : UNKNOWN_ROWS;
    }

    /** How many groups some keys make of a node's rows. */
    public double groups(NodeId input, List<ExprId> keys) {
        return Math.min(combinations(input, keys), rows(input));
    }

    private double combinations(NodeId input, List<ExprId> keys) {
        double combinations = 1;
        for (ExprId key : keys) {
            combinations *= domain(input, key);
        }
        return combinations;
    }

    /**
     * How many values the keys of a join range over: one pair of rows in so many matches. Several keys between two tables
     * are taken to be a foreign key, with no more values than the smaller table has rows.
     *
     * @param keys equalities, left side first
     */
    public double keyDomain(NodeId left, NodeId right, List<BoundExpr.Comparison> keys) {
        double product = 1;
        double largest = 1;

        for (BoundExpr.Comparison key : keys) {
            double values = Math.max(
                    domainAgainst(left, key.left(), List.of(key.right())),
                    domainAgainst(right, key.right(), List.of(key.left())));
            product *= values;
            largest = Math.max(largest, values);
        }
        if (keys.size() < 2) {
            return product;
        }
        Set<Double> leftTables = tableRows(left, Lists.map(keys, BoundExpr.Comparison::left));
        Set<Double> rightTables = tableRows(right, Lists.map(keys, BoundExpr.Comparison::right));
        if (leftTables.size() > 1 || rightTables.size() > 1) {
            return product;
        }
        return Math.max(
                largest, Math.min(product, Math.min(Collections.min(leftTables), Collections.min(rightTables))));
    }

    /** The sizes of the tables that some keys come from. */
    private Set<Double> tableRows(NodeId node, List<ExprId> keys) {
        Set<Double> sizes = new HashSet<>();
        for (ExprId key : keys) {
            Lineage.Origin origin = lineage.origin(key);
            sizes.add(origin == null ? rows(node) : (double) origin.source().rowCount());
        }
        return sizes;
    }

    /** How many times its left input's rows a join gives, for a kind that keeps or drops left rows. */
    public double fanOut(PlanNode.Join join) {
        Matches matches = matches(join);
        return switch (join.kind()) {
            case SEMI -> matches.leftFraction();
            case ANTI, NULL_AWARE_ANTI -> Math.max(LEAST_UNMATCHED, 1 - matches.leftFraction());
            case LEFT -> Math.max(1, matches.perLeftRow());
            case INNER, RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> matches.perLeftRow();
            case MARK, SINGLE, ASOF, ASOF_LEFT -> 1;
        };
    }

    /** The matches of an average left row, and the fractions of each side's rows that have one. */
    private record Matches(double perLeftRow, double leftFraction, double rightFraction) {}

    private Matches matches(PlanNode.Join join) {
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        List<BoundExpr.Comparison> keys = new ArrayList<>();
        List<ExprId> residuals = new ArrayList<>();
        for (ExprId test : arena.expressions(join)) {
            BoundExpr.Comparison key = sides.key(test);
            if (key == null) {
                residuals.add(test);
            } else {
                keys.add(key);
            }
        }
        ToDoubleFunction<ExprId> domain = value -> Math.max(domain(join.left(), value), domain(join.right(), value));
        double residual = new Selectivity(exprs, lineage, domain).of(residuals);
        double values = keyDomain(join.left(), join.right(), keys);
        double perLeftRow = rows(join.right()) / values * residual;
        double leftValues = combinations(join.left(), Lists.map(keys, BoundExpr.Comparison::left));
        double rightValues = combinations(join.right(), Lists.map(keys, BoundExpr.Comparison::right));
        return new Matches(
                perLeftRow,
                Math.min(Math.min(1, rightValues / values), perLeftRow),
                Math.min(Math.min(1, leftValues / values), rows(join.left()) / values * residual));
    }

    /** The rule for each operator. */
    private final class Rows implements PlanNode.Visitor<Double> {
        @Override
        public Double get(PlanNode.Get node) {
            return sourceRows(node.source())
                    * samples.correct(node, selectivity(node).of(node.filters()));
        }

        @Override
        public Double tableFunction(PlanNode.TableFunction node) {
            double[] bounds = new double[node.arguments().size()];
            for (int index = 0; index < bounds.length; index++) {
                Value value = exprs.constantValue(node.arguments().get(index));
                bounds[index] =
                        value != null && value.payload() instanceof Long number ? number.doubleValue() : Double.NaN;
            }
            double rows = (bounds[1] - bounds[0]) / bounds[2];
            return Double.isFinite(rows) ? rows : UNKNOWN_ROWS;
        }

        @Override
        public Double values(PlanNode.Values node) {
            return (double) node.rows().size();
        }

        @Override
        public Double projection(PlanNode.Projection node) {
            return rows(node.input());
        }

        @Override
        public Double filter(PlanNode.Filter node) {
            return rows(node.input()) * selectivity(node.input()).of(node.conjuncts());
        }

        @Override
        public Double aggregate(PlanNode.Aggregate node) {
            double rows = node.groupingSets().isEmpty() ? groups(node.input(), node.keys()) : 0;
            for (long mask : node.groupingSets()) {
                rows += groups(
                        node.input(),
                        IntStream.range(0, node.keys().size())
                                .filter(key -> (mask >>> key & 1) != 0)
                                .mapToObj(node.keys()::get)
                                .toList());
            }
            return rows;
        }

        @Override
        public Double window(PlanNode.Window node) {
            return rows(node.input()) * (node.limit() == PlanNode.NO_LIMIT ? 1 : Selectivity.THRESHOLD);
        }

        @Override
        public Double join(PlanNode.Join node) {
            double left = rows(node.left());
            double right = rows(node.right());
            return switch (node.kind()) {
                case RIGHT -> Math.max(right, left * fanOut(node));
                case FULL -> Math.max(Math.max(left, right), left * fanOut(node));
                case RIGHT_SEMI -> right * matches(node).rightFraction();
                case RIGHT_ANTI ->
                    right * Math.max(LEAST_UNMATCHED, 1 - matches(node).rightFraction());
                default -> left * fanOut(node);
            };
        }

        @Override
        public Double order(PlanNode.Order node) {
            return atMost(node.limit(), rows(node.input()));
        }

        @Override
        public Double limit(PlanNode.Limit node) {
            return atMost(node.limit(), rows(node.input()) - (double) node.offset());
        }

        private double atMost(long limit, double rows) {
            return limit == PlanNode.NO_LIMIT ? rows : Math.min((double) limit, rows);
        }

        @Override
        public Double distinct(PlanNode.Distinct node) {
            return groups(node.input(), node.keys());
        }

        @Override
        public Double setOp(PlanNode.SetOp node) {
            return switch (node.kind()) {
                case UNION ->
                    node.inputs().stream().mapToDouble(Estimates.this::rows).sum();
                case INTERSECT ->
                    Math.min(rows(node.inputs().get(0)), rows(node.inputs().get(1)));
                case EXCEPT -> rows(node.inputs().get(0));
            };
        }

        @Override
        public Double unnest(PlanNode.Unnest node) {
            return rows(node.input()) * LIST_LENGTH;
        }

        @Override
        public Double recursiveCte(PlanNode.RecursiveCte node) {
            return rows(node.anchor()) * RECURSION_ROUNDS;
        }
    }
}
