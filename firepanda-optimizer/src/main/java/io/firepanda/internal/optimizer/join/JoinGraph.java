package io.firepanda.internal.optimizer.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.optimizer.analysis.Fingerprints;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A region as a graph. Its vertices are numbered by falling size, ties by fingerprint, and its predicates sorted
 * likewise, so that nothing after this depends on the order in which they were written. Sets of vertices are masks.
 */
public final class JoinGraph {
    private final PlanArena arena;
    private final ExprArena exprs;
    private final List<JoinRegion.Input> vertices;
    private final Map<ColumnId, Integer> owners = new HashMap<>();
    private final long[] prerequisites;
    private final List<List<Term>> classes = new ArrayList<>();
    private final List<Term> predicates = new ArrayList<>();

    /** An expression, and the vertices that must be joined before it can be evaluated. */
    record Term(ExprId expression, long vertices) {
        boolean isWithin(long set) {
            return (vertices & ~set) == 0;
        }

        /** Whether the join of two sets is the first that can evaluate it. */
        boolean spans(long left, long right) {
            return isWithin(left | right) && !isWithin(left) && !isWithin(right);
        }

        int firstVertex() {
            return Long.numberOfTrailingZeros(vertices);
        }
    }

    public JoinGraph(PlanArena arena, JoinRegion region, Estimates estimates, Fingerprints fingerprints) {
        this.arena = arena;
        this.exprs = arena.exprs();
        Map<NodeId, Long> ties = new HashMap<>();
        region.inputs().forEach(input -> ties.put(input.node(), tieBreak(input.node(), region, fingerprints)));
        this.vertices = new ArrayList<>(region.inputs());
        vertices.sort(Comparator.comparingDouble((JoinRegion.Input input) -> -estimates.rows(input.node()))
                .thenComparing(input -> requireNonNull(ties.get(input.node()))));
        for (int vertex = 0; vertex < size(); vertex++) {
            PlanNode.Join join = attachedBy(vertex);
            Column mark = join == null ? null : join.mark();
            for (Column column : Lists.concat(arena.schema(node(vertex)), mark == null ? List.of() : List.of(mark))) {
                owners.put(column.id(), vertex);
            }
        }
        this.prerequisites =
                IntStream.range(0, size()).mapToLong(this::findPrerequisites).toArray();
        new LinkedHashSet<>(region.predicates()).forEach(this::addPredicate);
        Comparator<Term> order = Comparator.comparingInt(Term::firstVertex)
                .thenComparingLong(Term::vertices)
                .thenComparingLong(term -> fingerprints.of(term.expression()));
        predicates.sort(order);
        classes.forEach(members -> members.sort(order));
        classes.sort(Comparator.comparing(members -> members.get(0), order));
    }

    /** Two reads of one table differ in the predicates that they take part in. */
    private long tieBreak(NodeId input, JoinRegion region, Fingerprints fingerprints) {
        Set<ColumnId> columns = arena.columnIds(input);
        long hash = fingerprints.of(input);
        for (ExprId predicate : region.predicates()) {
            hash += exprs.readsAny(predicate, columns) ? fingerprints.of(predicate) : 0;
        }
        return hash;
    }

    private long findPrerequisites(int vertex) {
        PlanNode.Join join = attachedBy(vertex);
        long read = 0;
        for (ExprId test : join == null ? List.<ExprId>of() : arena.expressions(join)) {
            read |= verticesOf(test);
        }
        return read & ~(1L << vertex);
    }

    private void addPredicate(ExprId predicate) {
        if (exprs.get(predicate) instanceof BoundExpr.Comparison equality && equality.op() == CompareOp.EQUAL) {
            Term left = new Term(equality.left(), verticesOf(equality.left()));
            Term right = new Term(equality.right(), verticesOf(equality.right()));
            if (isPlainVertex(left.vertices())
                    && isPlainVertex(right.vertices())
                    && left.vertices() != right.vertices()) {
                unite(left, right);
                return;
            }
        }
        long read = verticesOf(predicate);
        for (long rest = read; rest != 0; rest &= rest - 1) {
            read |= prerequisites[Long.numberOfTrailingZeros(rest)];
        }
        predicates.add(new Term(predicate, read == 0 || isAttachment(read) ? all() : read));
    }

    private void unite(Term left, Term right) {
        Set<Term> united = new LinkedHashSet<>(List.of(left, right));
        for (Iterator<List<Term>> others = classes.iterator(); others.hasNext(); ) {
            List<Term> members = others.next();
            if (members.contains(left) || members.contains(right)) {
                united.addAll(members);
                others.remove();
            }
        }
        classes.add(new ArrayList<>(united));
    }

    long verticesOf(ExprId expression) {
        long set = 0;
        for (ColumnId column : exprs.columnsUsed(expression)) {
            set |= 1L << requireNonNull(owners.get(column));
        }
        return set;
    }

    int size() {
        return vertices.size();
    }

    long all() {
        return -1L >>> (Long.SIZE - size());
    }

    NodeId node(int vertex) {
        return vertices.get(vertex).node();
    }

    PlanNode.@Nullable Join attachedBy(int vertex) {
        return vertices.get(vertex).attachedBy();
    }

    /** What must be on the left of an attached vertex. */
    long prerequisites(int vertex) {
        return prerequisites[vertex];
    }

    /** Whether a set is one vertex that only its own kind of join can bring in. */
    boolean isAttachment(long set) {
        return Long.bitCount(set) == 1 && attachedBy(Long.numberOfTrailingZeros(set)) != null;
    }

    private boolean isPlainVertex(long set) {
        return Long.bitCount(set) == 1 && !isAttachment(set);
    }

    /** Groups of expressions, each over one vertex, that must all be equal. Any two of a group can be a join's key. */
    List<List<Term>> classes() {
        return classes;
    }

    /** The predicates that the classes do not stand for. */
    List<Term> predicates() {
        return predicates;
    }

    /** A class's member on the largest vertex of a set, whose scan gains most from a key filter; null if it has none. */
    static @Nullable Term firstWithin(List<Term> members, long set) {
        for (Term member : members) {
            if (member.isWithin(set)) {
                return member;
            }
        }
        return null;
    }

    /** The plan of a tree over this graph. */
    public NodeId toPlan(JoinTree tree) {
        JoinTree left = tree.left();
        JoinTree right = tree.right();
        if (left == null || right == null) {
            return arena.filter(node(tree.firstVertex()), localConditions(tree.vertices()));
        }
        List<ExprId> conditions = new ArrayList<>();
        for (List<Term> members : classes) {
            Term probe = firstWithin(members, left.vertices());
            Term build = firstWithin(members, right.vertices());
            if (probe != null && build != null) {
                conditions.add(exprs.compare(CompareOp.EQUAL, probe.expression(), build.expression()));
            }
        }
        predicates.stream()
                .filter(predicate -> predicate.spans(left.vertices(), right.vertices()))
                .forEach(predicate -> conditions.add(predicate.expression()));
        if (!isAttachment(right.vertices())) {
            return arena.join(JoinKind.INNER, toPlan(left), toPlan(right), conditions);
        }
        PlanNode.Join join = requireNonNull(attachedBy(right.firstVertex()));
        return arena.filter(arena.rejoin(join, toPlan(left), node(right.firstVertex()), join.conditions()), conditions);
    }

    private List<ExprId> localConditions(long vertex) {
        List<ExprId> conditions = new ArrayList<>();
        for (List<Term> members : classes) {
            Term first = firstWithin(members, vertex);
            for (Term member : members) {
                if (first != null && member.isWithin(vertex) && !member.equals(first)) {
                    conditions.add(exprs.compare(CompareOp.EQUAL, first.expression(), member.expression()));
                }
            }
        }
        predicates.stream()
                .filter(predicate -> predicate.isWithin(vertex))
                .forEach(predicate -> conditions.add(predicate.expression()));
        return conditions;
    }
}
