package io.firepanda.model;

import static io.firepanda.model.Lists.concat;
import static io.firepanda.model.Lists.generate;
import static io.firepanda.model.Lists.map;
import static io.firepanda.model.Lists.pick;

import io.firepanda.Expr;
import io.firepanda.Exprs;
import io.firepanda.JoinSpec;
import io.firepanda.JoinType;
import io.firepanda.LazyFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Draws a join, a set operation or a subquery, and applies it to the frames and to the model. */
record TwoFrameVerbs(Random random) {
    private static final List<JoinType> JOINS =
            List.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL, JoinType.SEMI, JoinType.ANTI);

    Chain apply(Chain left, Chain other) {
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> join(left, renamed(other, generate(2, left::newName)));
            case 3 ->
                positionalJoin(
                        left.ordered(),
                        renamed(other, generate(2, left::newName)).ordered());
            case 4 -> subquery(left, renamed(other, generate(2, left::newName)));
            default -> setOperation(left, renamed(other, left.names()));
        };
    }

    /** Random columns of a frame, under these names. */
    private Chain renamed(Chain chain, List<String> names) {
        List<Integer> columns =
                generate(names.size(), index -> random.nextInt(chain.names().size()));
        List<Expr> items = generate(
                names.size(),
                index -> Exprs.col(chain.names().get(columns.get(index))).as(names.get(index)));
        return chain.then(
                "select " + items,
                chain.frame().select(items.toArray(Expr[]::new)),
                names,
                map(chain.rows(), row -> pick(row, columns)),
                chain.isOrdered());
    }

    private static boolean matches(Long left, Long right) {
        return left != null && left.equals(right);
    }

    private static List<Long> nulls(Chain side) {
        return Collections.nCopies(side.names().size(), null);
    }

    private Chain join(Chain left, Chain right) {
        JoinType type = JOINS.get(random.nextInt(JOINS.size()));
        int key = random.nextInt(left.names().size());
        boolean keepsOrder = random.nextBoolean();
        boolean filters = type == JoinType.SEMI || type == JoinType.ANTI;
        List<List<Long>> rows = new ArrayList<>();
        for (List<Long> row : left.rows()) {
            List<List<Long>> found = right.rows().stream()
                    .filter(other -> matches(row.get(key), other.get(0)))
                    .toList();
            if (!filters) {
                found.forEach(other -> rows.add(concat(row, other)));
            } else if (found.isEmpty() == (type == JoinType.ANTI)) {
                rows.add(row);
            }
            if (found.isEmpty() && (type == JoinType.LEFT || type == JoinType.FULL)) {
                rows.add(concat(row, nulls(right)));
            }
        }
        if (type == JoinType.RIGHT || type == JoinType.FULL) {
            right.rows().stream()
                    .filter(other -> left.rows().stream().noneMatch(row -> matches(row.get(key), other.get(0))))
                    .forEach(other -> rows.add(concat(nulls(left), other)));
        }
        JoinSpec spec =
                JoinSpec.onPair(left.names().get(key), right.names().get(0)).type(type);
        return left.then(
                type + " join on " + left.names().get(key) + (keepsOrder ? " in order " : " ") + right.steps(),
                left.frame().join(right.frame(), keepsOrder ? spec.keepOrder() : spec),
                filters ? left.names() : concat(left.names(), right.names()),
                rows,
                keepsOrder && left.isOrdered() && (filters || right.isOrdered()));
    }

    private Chain positionalJoin(Chain left, Chain right) {
        List<List<Long>> rows = generate(
                Math.max(left.rows().size(), right.rows().size()),
                row -> concat(
                        row < left.rows().size() ? left.rows().get(row) : nulls(left),
                        row < right.rows().size() ? right.rows().get(row) : nulls(right)));
        return left.then(
                "positionalJoin " + right.steps(),
                left.frame().positionalJoin(right.frame()),
                concat(left.names(), right.names()),
                rows,
                false);
    }

    /** For each row, a nested aggregate of the other frame's rows that match it. */
    private Chain subquery(Chain left, Chain right) {
        int key = random.nextInt(left.names().size());
        Terms terms = new Terms(random, right.names());
        Term input = Stream.generate(() -> terms.any(random.nextInt(3)))
                .filter(term -> !term.has(Term.Trait.READS_ORDER))
                .findFirst()
                .orElseThrow();
        Term total = Terms.small(Terms.sum(input));
        String name = left.newName(2);
        LazyFrame matching = right.frame()
                .filter(Exprs.col(right.names().get(0))
                        .eq(left.frame().col(left.names().get(key))));
        List<List<Long>> rows = map(left.rows(), row -> {
            List<List<Long>> found = right.rows().stream()
                    .filter(other -> matches(row.get(key), other.get(0)))
                    .toList();
            return concat(
                    row,
                    Collections.singletonList(
                            found.isEmpty() ? null : total.of(found).get(0)));
        });
        return left.then(
                "scalar " + total.expr() + " for " + left.names().get(key) + " of " + right.steps(),
                left.frame()
                        .withColumns(Exprs.scalar(matching.select(total.expr())).as(name)),
                concat(left.names(), List.of(name)),
                rows,
                false);
    }

    private Chain setOperation(Chain left, Chain right) {
        LazyFrame first = left.frame();
        LazyFrame second = right.frame();
        List<List<Long>> both = concat(left.rows(), right.rows());
        List<List<Long>> once = left.rows().stream().distinct().toList();
        List<List<Long>> rest = new ArrayList<>(left.rows());
        List<List<Long>> shared = right.rows().stream().filter(rest::remove).toList();
        List<String> names = left.names();
        String with = " " + right.steps();
        return switch (random.nextInt(8)) {
            case 0 ->
                left.then(
                        "union" + with,
                        first.union(second),
                        names,
                        both.stream().distinct().toList(),
                        false);
            case 1 ->
                left.then(
                        "intersect" + with,
                        first.intersect(second),
                        names,
                        shared.stream().distinct().toList(),
                        false);
            case 2 -> left.then("intersectAll" + with, first.intersectAll(second), names, shared, false);
            case 3 -> left.then("exceptAll" + with, first.exceptAll(second), names, rest, false);
            case 4 ->
                left.then(
                        "except" + with,
                        first.except(second),
                        names,
                        once.stream().filter(row -> !right.rows().contains(row)).toList(),
                        false);
            default ->
                left.then("concat" + with, first.concat(second), names, both, left.isOrdered() && right.isOrdered());
        };
    }
}
