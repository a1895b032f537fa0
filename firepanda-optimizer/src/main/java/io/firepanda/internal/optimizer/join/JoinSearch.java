package io.firepanda.internal.optimizer.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest tree of a join graph: exactly for a small one, and greedily for a large one. */
public final class JoinSearch {
    /** Dynamic programming looks at 3^n splits. */
    private static final int MAX_EXACT_VERTICES = 11;

    /** A build row is copied and inserted. A probe row is mostly dropped at its scan, by the build side's key filter. */
    private static final double BUILD_ROW = 4;

    private static final double PROBE_ROW = 0.5;
    private static final double OUTPUT_ROW = 1;

    private final JoinGraph graph;
    private final Estimates estimates;
    private final Cardinalities cardinalities;
    private final long[] classes;
    private final List<long[]> otherKeys = new ArrayList<>();

    /** How two sets of vertices can be joined, best first. */
    private enum Link {
        KEY,
        PREDICATE,
        CROSS,
        INVALID
    }

    /** @param root the region's root */
    public JoinSearch(JoinGraph graph, Estimates estimates, ExprArena exprs, NodeId root) {
        this.graph = graph;
        this.estimates = estimates;
        this.cardinalities = new Cardinalities(graph, estimates, root);
        this.classes = graph.classes().stream()
                .mapToLong(members ->
                        members.stream().mapToLong(JoinGraph.Term::vertices).reduce(0, (a, b) -> a | b))
                .toArray();
        for (JoinGraph.Term predicate : graph.predicates()) {
            if (exprs.get(predicate.expression()) instanceof BoundExpr.Comparison key
                    && key.op().isEquality()) {
                otherKeys.add(new long[] {graph.verticesOf(key.left()), graph.verticesOf(key.right())});
            }
        }
    }

    public JoinTree cheapest() {
        JoinTree exact = graph.size() <= MAX_EXACT_VERTICES ? exact() : null;
        return exact != null ? exact : greedy();
    }

    /** The cheapest tree without a cross product, if there is one. */
    private @Nullable JoinTree exact() {
        @Nullable JoinTree[] best = new JoinTree[1 << graph.size()];
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            best[1 << vertex] = leaf(vertex);
        }
        for (int set = 1; set < best.length; set++) {
            for (int part = (set - 1) & set; part > set - part; part = (part - 1) & set) {
                JoinTree first = best[part];
                JoinTree second = best[set - part];
                Link link = first == null || second == null ? Link.INVALID : link(part, set - part);
                if (first != null && second != null && link.compareTo(Link.CROSS) < 0) {
                    JoinTree known = best[set];
                    JoinTree tree = join(first, second, link, known == null ? cardinalities.rows(set) : known.rows());
                    best[set] = known == null || tree.cost() < known.cost() ? tree : known;
                }
            }
        }
        return best[best.length - 1];
    }

    /** Joins the two trees that give the fewest rows, again and again; a cross product only when nothing else is left. */
    private JoinTree greedy() {
        List<JoinTree> trees = new ArrayList<>(
                IntStream.range(0, graph.size()).mapToObj(this::leaf).toList());
        Map<Long, Double> rows = new HashMap<>();
        while (trees.size() > 1) {
            JoinTree best = null;
            Link bestLink = Link.CROSS;
            for (int first = 0; first < trees.size(); first++) {
                for (JoinTree second : trees.subList(first + 1, trees.size())) {
                    long vertices = trees.get(first).vertices();
                    Link link = link(vertices, second.vertices());
                    if (link.compareTo(bestLink) > 0) {
                        continue;
                    }
                    double joined = rows.computeIfAbsent(vertices | second.vertices(), cardinalities::rows);
                    if (best == null || link != bestLink || joined < best.rows()) {
                        best = join(trees.get(first), second, link, joined);
                        bestLink = link;
                    }
                }
            }
            long taken = requireNonNull(best).vertices();
            trees.removeIf(tree -> (tree.vertices() & taken) != 0);
            trees.add(best);
        }
        return trees.get(0);
    }

    private JoinTree leaf(int vertex) {
        return new JoinTree(1L << vertex, estimates.rows(graph.node(vertex)), 0, null, null);
    }

    private Link link(long first, long second) {
        if (graph.isAttachment(first) || graph.isAttachment(second)) {
            long attached = graph.isAttachment(second) ? second : first;
            long host = (first | second) & ~attached;
            boolean isReady = (graph.prerequisites(Long.numberOfTrailingZeros(attached)) & ~host) == 0;
            return isReady && !graph.isAttachment(host) ? Link.KEY : Link.INVALID;
        }
        for (long members : classes) {
            if ((members & first) != 0 && (members & second) != 0) {
                return Link.KEY;
            }
        }
        for (long[] sides : otherKeys) {
            if ((covers(first, sides[0]) && covers(second, sides[1]))
                    || (covers(first, sides[1]) && covers(second, sides[0]))) {
                return Link.KEY;
            }
        }
        for (JoinGraph.Term predicate : graph.predicates()) {
            if (predicate.spans(first, second)) {
                return Link.PREDICATE;
            }
        }
        return Link.CROSS;
    }

    private static boolean covers(long set, long part) {
        return part != 0 && (part & ~set) == 0;
    }

    private JoinTree join(JoinTree first, JoinTree second, Link link, double rows) {
        boolean secondIsRight = graph.isAttachment(second.vertices())
                || (!graph.isAttachment(first.vertices()) && second.rows() <= first.rows());
        JoinTree left = secondIsRight ? first : second;
        JoinTree right = secondIsRight ? second : first;
        PlanNode.Join attaching = graph.isAttachment(right.vertices()) ? graph.attachedBy(right.firstVertex()) : null;
        boolean canSwap = attaching == null || attaching.kind().mirrored() != null;
        double build = canSwap ? Math.min(left.rows(), right.rows()) : right.rows();
        double probe = link == Link.KEY ? left.rows() + right.rows() - build : left.rows() * right.rows();
        double cost = left.cost() + right.cost() + BUILD_ROW * build + PROBE_ROW * probe + OUTPUT_ROW * rows;
        return new JoinTree(left.vertices() | right.vertices(), rows, cost, left, right);
    }
}
