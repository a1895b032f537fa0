package io.firepanda.internal.spark.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.Partitioner;
import io.firepanda.internal.spark.task.TaskReport;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Distributes a join. Its build side runs first. If that turns out small it is broadcast, and otherwise both sides are hashed by the
 * keys, unless they are already.
 */
final class JoinStages {
    /** A filter of the build's keys is worth its test if they are at most this share of the keys that there are. */
    private static final double MAX_SHARE_OF_KEYS = 0.5;

    /** A partition is spread if it has this many times the rows of an average other one, and enough to take a while. */
    private static final int MIN_SKEW = 4;

    private static final long MIN_HOT_ROWS = 1 << 18;

    private final StagePlanner planner;
    private final Exchanges exchanges;
    private final PlanArena arena;
    private final NodeId id;
    private final PlanNode.Join node;
    private final Set<ColumnId> needed;
    private final List<BoundExpr.Comparison> keys;

    /** Whether several tasks may have the same build row: true if the result of a probe row depends only on its own matches. */
    private final boolean mayCopyBuild;

    JoinStages(StagePlanner planner, NodeId id, PlanNode.Join node, Set<ColumnId> needed) {
        this.planner = planner;
        this.exchanges = planner.exchanges();
        this.arena = planner.arena();
        this.id = id;
        this.node = node;
        this.needed = needed;
        this.mayCopyBuild = node.kind().outputsLeft() && !node.kind().padsLeft();
        JoinSides sides = new JoinSides(arena, node.left(), node.right());
        this.keys = (isPlainMembership() ? List.of(requireNonNull(node.comparison())) : node.conditions())
                .stream()
                        .filter(condition -> !arena.exprs().isVolatile(condition))
                        .map(sides::key)
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** IN or NOT IN of a subquery that reads nothing of the outer row. */
    private boolean isPlainMembership() {
        return node.comparison() != null
                && node.conditions().isEmpty()
                && !node.kind().outputsRight();
    }

    Distributed plan() {
        Distributed build = planner.plan(node.right(), needed);
        if (mayCopyBuild && isEverywhere(build)) {
            return join(planner.plan(node.left(), needed), build.root());
        }
        Sizing sizing = exchanges.sizing();
        boolean looksSmall =
                sizing.canBroadcast(build.estimate(), (double) Sizing.bytes(build.estimate(), exchanges.needed(build)));
        Stage built = keys.isEmpty()
                        || (mayCopyBuild && looksSmall)
                        || !build.keysAmong(buildKeys()).isEmpty()
                ? exchanges.keep(build)
                : exchanges.hash(build, buildKeys());
        ExprId test = keyTest(built);
        Distributed probe =
                planner.plan(test == null ? node.left() : planner.keyFilters().pushDown(node.left(), test), needed);
        if (sizing.canBroadcast((double) built.rows(), (double) built.bytes())
                && (mayCopyBuild || probe.tasks() == 1)) {
            return join(
                    test == null
                            ? probe
                            : probe.map(root -> planner.keyFilters().remove(root, test)),
                    probe.tasks() == 1 ? exchanges.whole(built, "") : exchanges.broadcast(built));
        } else if (!keys.isEmpty()) {
            return partitioned(probe, built);
        }
        String reason = "the join has no equality to divide the rows by";
        return mayCopyBuild
                ? join(probe, exchanges.whole(built, "all of it in each task, since " + reason))
                : join(exchanges.inOneTask(probe, reason), exchanges.whole(built, ""));
    }

    /** Whether any task can compute all of some rows for itself, cheaply and with the same result. */
    private boolean isEverywhere(Distributed rows) {
        return rows.tasks() == 1
                && exchanges.sizing().canBroadcast(rows.estimate(), 0)
                && !arena.anyNode(rows.root(), part -> {
                    StageInput input = StageInput.of(part);
                    boolean isCheap = input != null
                            ? input.binding().isBroadcast()
                            : part instanceof PlanNode.Values
                                    || part instanceof PlanNode.Projection
                                    || part instanceof PlanNode.Filter;
                    return !isCheap || arena.expressions(part).stream().anyMatch(arena.exprs()::isVolatile);
                });
    }

    private @Nullable ExprId keyTest(Stage built) {
        List<BoundExpr.Comparison> tested = keys.stream()
                .filter(key -> !key.op().isNullSafe() && planner.keyFilters().isSafe(key.left()))
                .toList();
        boolean pays = node.kind().dropsUnmatchedLeft()
                && planner.statement().settings().isEnabled(Settings.JOIN_FILTERS)
                && !tested.isEmpty()
                && built.rows() <= KeyFilters.MAX_KEYS
                && built.rows() <= MAX_SHARE_OF_KEYS * planner.estimates().keyDomain(node.left(), node.right(), tested);
        return pays
                ? planner.keyFilters()
                        .test(
                                built,
                                Lists.map(tested, BoundExpr.Comparison::right),
                                Lists.map(tested, BoundExpr.Comparison::left))
                : null;
    }

    /** Any of the keys will do to partition by, so those that a side is hashed by already are taken, the probe's first. */
    private Distributed partitioned(Distributed probe, Stage built) {
        List<Integer> ofProbe = probe.keysAmong(probeKeys());
        List<Integer> ofBuild = exchanges.read(built).keysAmong(buildKeys());
        List<Integer> chosen = !ofProbe.isEmpty()
                ? ofProbe
                : !ofBuild.isEmpty()
                        ? ofBuild
                        : IntStream.range(0, keys.size()).boxed().toList();
        Stage build = chosen.equals(ofBuild)
                ? built
                : exchanges.hash(exchanges.read(built), Lists.map(chosen, buildKeys()::get));
        if (!ofProbe.isEmpty()) {
            return join(probe, buildInput(build, build::partition));
        }
        List<ExprId> by = Lists.map(chosen, probeKeys()::get);
        Stage hashed = exchanges.hash(probe, by);
        List<Integer> ways = ways(hashed, probe.tasks());
        List<Integer> homes = IntStream.range(0, ways.size())
                .boxed()
                .flatMap(home -> Collections.nCopies(ways.get(home), home).stream())
                .toList();
        return join(
                exchanges.read(homes.size() == ways.size() ? hashed : exchanges.hash(probe, by, ways)),
                buildInput(build, task -> build.partition(homes.get(task))));
    }

    /**
     * Over how many tasks to spread each partition of the probe side, which then runs again. Each of them gets all of the build's
     * partition, so a hot key needs no name.
     */
    private List<Integer> ways(Stage hashed, int writers) {
        long[] heavy = new long[hashed.partitions()];
        for (TaskReport report : mayCopyBuild ? hashed.reports() : List.<TaskReport>of()) {
            ((Partitioner.HeavyPartitions) report.result())
                    .rows()
                    .forEach((partition, rows) -> heavy[partition] += rows);
        }
        return LongStream.of(heavy)
                .mapToObj(rows -> {
                    long ofOthers = Math.max(1, (hashed.rows() - rows) / Math.max(1, heavy.length - 1));
                    boolean isHot = rows >= MIN_HOT_ROWS && rows >= MIN_SKEW * ofOthers;
                    return isHot ? (int) Math.min(writers, 1 + rows * heavy.length / hashed.rows()) : 1;
                })
                .toList();
    }

    /**
     * A task's part of the build side. {@code x IN (...)} is NULL, and not false, if any row at all is NULL, or if x is and there is
     * any row at all. So each task also gets one row of either sort from every partition.
     */
    private NodeId buildInput(Stage build, IntFunction<Read> ofTask) {
        NodeId own = exchanges.get(build, "", ofTask);
        if (!isPlainMembership()) {
            return own;
        }
        List<ExprId> isNull =
                List.of(arena.exprs().add(new BoundExpr.IsNull(buildKeys().get(0), false)));
        Stage witnesses = exchanges.keep(exchanges
                .read(build)
                .map(root -> arena.add(new PlanNode.Distinct(build.columns(), root, isNull, List.of()))));
        return arena.add(new PlanNode.SetOp(
                build.columns(), SetOpKind.UNION, true, List.of(own, exchanges.broadcast(witnesses))));
    }

    /** The join in the probe's tasks. Their rows stay hashed by a key in the columns of each side that is not padded with NULLs. */
    private Distributed join(Distributed probe, NodeId build) {
        JoinKind kind = node.kind();
        boolean keepsRight = kind.outputsRight() && !kind.padsRight();
        return probe.map(root -> arena.replaceInputs(id, List.of(root, build)))
                .hashedBy(Lists.map(probe.hashedBy(), hashed -> {
                    Set<ExprId> equal = new HashSet<>(mayCopyBuild ? hashed : Set.of());
                    keys.stream()
                            .filter(key -> keepsRight && hashed.contains(key.left()))
                            .forEach(key -> equal.add(key.right()));
                    return equal;
                }));
    }

    private List<ExprId> probeKeys() {
        return Lists.map(keys, BoundExpr.Comparison::left);
    }

    private List<ExprId> buildKeys() {
        return Lists.map(keys, BoundExpr.Comparison::right);
    }
}
