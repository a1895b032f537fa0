package io.firepanda.internal.optimizer.join;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.List;

/**
 * The estimated rows of any set of a graph's vertices, whichever order joins them. It adds logarithms, since the product
 * of many tables' sizes overflows before the predicates bring it down.
 */
final class Cardinalities {
    private final JoinGraph graph;
    private final List<Factor> factors = new ArrayList<>();
    private final List<List<Factor>> classes = new ArrayList<>();
    private final List<List<Factor>> compositeKeys = new ArrayList<>();

    /** A number, by its logarithm, that counts in any set that has these vertices. */
    private record Factor(long vertices, double log) {
        static Factor of(long vertices, double value) {
            return new Factor(vertices, StrictMath.log(Math.max(value, Double.MIN_NORMAL)));
        }

        boolean countsIn(long set) {
            return (vertices & ~set) == 0;
        }
    }

    /** @param root a node that has all the columns of the graph's predicates */
    Cardinalities(JoinGraph graph, Estimates estimates, NodeId root) {
        this.graph = graph;
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            PlanNode.Join join = graph.attachedBy(vertex);
            factors.add(Factor.of(
                    1L << vertex, join == null ? estimates.rows(graph.node(vertex)) : estimates.fanOut(join)));
            compositeKeys.add(compositeKeys(vertex, estimates));
        }
        for (JoinGraph.Term predicate : graph.predicates()) {
            factors.add(
                    Factor.of(predicate.vertices(), estimates.selectivity(root).of(List.of(predicate.expression()))));
        }
        for (List<JoinGraph.Term> members : graph.classes()) {
            classes.add(Lists.map(members, member -> Factor.of(member.vertices(), domain(member, members, estimates))));
        }
    }

    /** For each later vertex that shares several classes with this one, what treating them as independent gets wrong. */
    private List<Factor> compositeKeys(int vertex, Estimates estimates) {
        List<Factor> corrections = new ArrayList<>();
        for (int other = graph.size() - 1; other > vertex; other--) {
            List<BoundExpr.Comparison> keys = new ArrayList<>();
            double independent = 1;
            for (List<JoinGraph.Term> members : graph.classes()) {
                JoinGraph.Term own = JoinGraph.firstWithin(members, 1L << vertex);
                JoinGraph.Term others = own == null ? null : JoinGraph.firstWithin(members, 1L << other);
                if (own != null && others != null) {
                    keys.add(new BoundExpr.Comparison(CompareOp.EQUAL, own.expression(), others.expression()));
                    independent *= Math.max(domain(own, members, estimates), domain(others, members, estimates));
                }
            }
            if (keys.size() > 1) {
                double together = estimates.keyDomain(graph.node(vertex), graph.node(other), keys);
                corrections.add(Factor.of(1L << vertex | 1L << other, independent / together));
            }
        }
        return corrections;
    }

    private double domain(JoinGraph.Term member, List<JoinGraph.Term> members, Estimates estimates) {
        return estimates.domainAgainst(
                graph.node(member.firstVertex()), member.expression(), Lists.map(members, JoinGraph.Term::expression));
    }

    double rows(long set) {
        double log = 0;
        for (Factor factor : factors) {
            log += factor.countsIn(set) ? factor.log() : 0;
        }
        // Of the members of a class, the one with the fewest values is free, and each other must hit its value.
        for (List<Factor> members : classes) {
            double fewest = Double.POSITIVE_INFINITY;
            for (Factor member : members) {
                if (member.countsIn(set)) {
                    log -= member.log();
                    fewest = Math.min(fewest, member.log());
                }
            }
            log += Double.isFinite(fewest) ? fewest : 0;
        }
        for (List<Factor> corrections : compositeKeys) {
            for (Factor correction : corrections) {
                if (correction.countsIn(set)) {
                    log += correction.log();
                    break;
                }
            }
        }
        return Math.max(1, StrictMath.exp(log));
    }
}
