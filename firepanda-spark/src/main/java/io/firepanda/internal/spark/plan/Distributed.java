package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows of a node, as the tasks of a stage that has not been cut yet. Their order is that of the tasks.
 *
 * @param fragments one for each branch of a UNION ALL, and otherwise one. All have the same columns
 * @param hashedBy if not empty, task i has exactly the rows that an exchange by these keys sends to partition i. Each key is a set of
 *     expressions that are equal in every row
 * @param unneeded columns that nothing above reads, and so need not move
 * @param estimate the optimizer's, of the rows
 */
record Distributed(List<Fragment> fragments, List<Set<ExprId>> hashedBy, Set<ColumnId> unneeded, double estimate) {
    /** A tree whose leaves are {@link StageInput}s, and how many tasks run it. */
    record Fragment(NodeId root, int tasks) {}

    static Distributed of(NodeId root, int tasks, double estimate) {
        return new Distributed(List.of(new Fragment(root, tasks)), List.of(), Set.of(), estimate);
    }

    int tasks() {
        return fragments.stream().mapToInt(Fragment::tasks).sum();
    }

    /** The first fragment's tree. */
    NodeId root() {
        return fragments.get(0).root;
    }

    /** The same tasks, with more to do. */
    Distributed map(UnaryOperator<NodeId> above) {
        return new Distributed(
                Lists.map(fragments, own -> new Fragment(above.apply(own.root), own.tasks)),
                hashedBy,
                unneeded,
                estimate);
    }

    Distributed hashedBy(List<Set<ExprId>> keys) {
        return new Distributed(fragments, keys.contains(Set.<ExprId>of()) ? List.of() : keys, unneeded, estimate);
    }

    Distributed with(Set<ColumnId> unread, double rows) {
        return new Distributed(fragments, hashedBy, unread, rows);
    }

    /** For rows whose first columns have just been defined by some expressions, and that have no others of their input's. */
    Distributed renamed(List<ExprId> definitions, List<ExprId> columns) {
        return hashedBy(Lists.map(
                hashedBy,
                key -> IntStream.range(0, definitions.size())
                        .filter(index -> key.contains(definitions.get(index)))
                        .mapToObj(columns::get)
                        .collect(Collectors.toSet())));
    }

    /** For each key that the rows are hashed by, its place among some expressions; none unless all are there. */
    List<Integer> keysAmong(List<ExprId> expressions) {
        List<Integer> places = Lists.map(
                hashedBy,
                key -> IntStream.range(0, expressions.size())
                        .filter(index -> key.contains(expressions.get(index)))
                        .findFirst()
                        .orElse(-1));
        return places.contains(-1) ? List.of() : places;
    }

    /** Whether rows that are equal in some keys are in one task. */
    boolean isGroupedBy(List<ExprId> keys) {
        return tasks() == 1 || !keysAmong(keys).isEmpty();
    }
}
