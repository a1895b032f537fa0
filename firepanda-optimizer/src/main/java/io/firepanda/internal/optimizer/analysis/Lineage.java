package io.firepanda.internal.optimizer.analysis;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ColumnMap;
import io.firepanda.internal.plan.ColumnSet;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Traces columns to where their values come from, and so bounds them. The bounds ignore filters, so they hold wherever
 * an expression is moved. It rests on each id having one meaning in the arena, as after renumbering.
 */
public final class Lineage {
    /** Days of work for any machine. */
    private static final BigInteger LIKELY_MAX_ROWS = BigInteger.ONE.shiftLeft(48);

    private final PlanArena arena;
    private final Ranges certain;
    private final Ranges likely;
    private final ColumnMap<Origin> origins = new ColumnMap<>();
    private final ColumnMap<ExprId> definitions = new ColumnMap<>();
    /** For the columns that are no expression of one input, how their likely range follows from those below. */
    private final ColumnMap<Function<ErrorAnalysis, @Nullable ValueRange>> derivations = new ColumnMap<>();

    private final ColumnSet seen = new ColumnSet();

    private final Map<Origin, ColumnStatistics> likelyStatistics = new HashMap<>();
    private int nodesIndexed;

    /** A column of a frame or of files. */
    public record Origin(TableSource source, int position) {
        public ColumnStatistics statistics() {
            return source.statistics(position);
        }
    }

    public Lineage(PlanArena arena) {
        this.arena = arena;
        this.certain = new Ranges(arena.exprs(), Origin::statistics);
        this.likely = new Ranges(arena.exprs(), this::likelyStatistics);
    }

    /**
     * Believes what files say of their bounds. If one misstates them, an error may come or go, but no value changes, so
     * nothing that decides a value may rest on this: that is what {@link #bounds} is for.
     */
    public ErrorAnalysis errors() {
        return likely.analysis;
    }

    /** Not for rewrites that decide a value. Asked for once, since a source of files looks at each of them to answer. */
    public ColumnStatistics likelyStatistics(Origin origin) {
        return likelyStatistics.computeIfAbsent(origin, key -> key.source().likelyStatistics(key.position()));
    }

    /** The stored column whose values an expression only passes on, if there is one. */
    public @Nullable Origin origin(ExprId expression) {
        ColumnId column = arena.exprs().columnId(expression);
        if (column == null) {
            return null;
        }
        index();
        ExprId definition = definitions.get(column);
        Origin origin = origins.get(column);
        if (origin == null && definition != null) {
            origin = origin(definition);
            if (origin != null) {
                origins.put(column, origin);
            }
        }
        return origin;
    }

    /** Bounds on an expression's non-NULL values. The null count is not known, since an outer join may add some. */
    public ColumnStatistics bounds(ExprId expression) {
        Origin origin = origin(expression);
        if (origin != null) {
            return new ColumnStatistics(
                    origin.statistics().min(), origin.statistics().max(), -1);
        }
        DataType type = arena.exprs().type(expression);
        ValueRange range = certain.analysis.range(expression);
        return range == null || range.equals(ValueRange.of(type))
                ? ColumnStatistics.UNKNOWN
                : new ColumnStatistics(Value.exact(type, range.min()), Value.exact(type, range.max()), -1);
    }

    /** The ranges of columns, by one kind of statistics. */
    private final class Ranges {
        final ErrorAnalysis analysis;
        private final Function<Origin, ColumnStatistics> statistics;

        Ranges(ExprArena exprs, Function<Origin, ColumnStatistics> statistics) {
            this.statistics = statistics;
            this.analysis = new ErrorAnalysis(exprs, this::range);
        }

        private @Nullable ValueRange range(ColumnId column) {

            index();
            Origin origin = origins.get(column);
            if (origin == null) {
                ExprId definition = definitions.get(column);
                Function<ErrorAnalysis, @Nullable ValueRange> derivation =
                        this == likely ? derivations.get(column) : null;
                return definition != null
                        ? analysis.range(definition)
                        : derivation == null ? null : derivation.apply(analysis);
            }
            ColumnStatistics bounds = statistics.apply(origin);
            return bounds.min() == null || bounds.max() == null
                    ? null
                    : new ValueRange(bounds.min().unscaled(), bounds.max().unscaled());
        }
    }

    /** Catches up with the nodes that passes have added. The first definition of an id is the one that counts. */
    private void index() {
        for (; nodesIndexed < arena.size(); nodesIndexed++) {
            PlanNode node = arena.node(new NodeId(nodesIndexed));
            boolean onlyPasses =
                    node instanceof PlanNode.Filter || (node instanceof PlanNode.Join join && join.mark() == null);
            for (int index = 0; !onlyPasses && index < node.schema().size(); index++) {
                if (seen.add(node.schema().get(index).id())) {
                    define(node, index);
                }
            }
        }
    }

    private void define(PlanNode node, int index) {
        ColumnId id = node.schema().get(index).id();
        if (node instanceof PlanNode.Projection projection) {
            definitions.put(id, projection.expressions().get(index));
        } else if (node instanceof PlanNode.Aggregate aggregate
                && index < aggregate.keys().size()) {
            definitions.put(id, aggregate.keys().get(index));
        } else if (node instanceof PlanNode.Aggregate aggregate
                && index - aggregate.keys().size() < aggregate.calls().size()) {
            derivations.put(
                    id,
                    ranges -> rangeOf(
                            aggregate.calls().get(index - aggregate.keys().size()), ranges));
        } else if (node instanceof PlanNode.Window window
                && index >= node.schema().size() - window.calls().size()) {
            WindowCall call = window.calls()
                    .get(index - node.schema().size() + window.calls().size());
            derivations.put(id, ranges -> rangeOf(call.call(), ranges));
        } else if (node instanceof PlanNode.SetOp) {
            derivations.put(
                    id,
                    ranges -> node.inputs().stream()
                            .map(input -> requireNonNull(ranges.range(
                                    arena.exprs().column(arena.schema(input).get(index)))))
                            .reduce(ValueRange::hull)
                            .orElseThrow());
        } else if (node instanceof PlanNode.Get get && get.columns().get(index) >= 0) {
            int position = get.columns().get(index);
            if (get.source() instanceof Source.Stored stored) {
                origins.put(id, new Origin(stored.data(), position));
            } else if (get.source() instanceof Source.Shared shared) {
                definitions.put(
                        id,
                        arena.exprs().column(arena.schema(shared.definition()).get(position)));
            }
        }
    }

    private static @Nullable ValueRange rangeOf(AggregateCall call, ErrorAnalysis ranges) {
        ValueRange argument =
                call.arguments().size() == 1 ? ranges.range(call.arguments().get(0)) : null;
        return switch (call.function()) {
            case "count", "row_number", "rank", "dense_rank" -> new ValueRange(BigInteger.ZERO, LIKELY_MAX_ROWS);
            case "min", "max" -> argument;
            case "sum" ->
                argument == null
                        ? null
                        : new ValueRange(
                                argument.min().min(BigInteger.ZERO).multiply(LIKELY_MAX_ROWS),
                                argument.max().max(BigInteger.ZERO).multiply(LIKELY_MAX_ROWS));
            default -> null;
        };
    }
}
