package io.firepanda.model;

import static io.firepanda.model.Lists.concat;
import static io.firepanda.model.Lists.generate;
import static io.firepanda.model.Lists.map;
import static io.firepanda.model.Lists.pick;

import io.firepanda.Expr;
import io.firepanda.Exprs;
import io.firepanda.LazyFrame;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

/** Draws a verb that makes groups, and applies it to the frame and to the model. */
record GroupVerbs(Random random) {
    /** An aggregate of a term, which sees the rows of one group. */
    private record Aggregate(Term input, Terms.Reducer reducer, boolean readsRows) {
        Term term() {
            return Terms.aggregate(input, reducer);
        }

        Long of(List<List<Long>> rows) {
            return reducer.value().apply(input.of(rows));
        }
    }

    Chain apply(Chain start) {
        Terms terms = new Terms(random, start.names());
        List<Aggregate> aggregates = generate(1 + random.nextInt(2), index -> aggregate(terms));
        Chain chain = start.readyFor(map(aggregates, Aggregate::term));
        List<Integer> keys = terms.keys(0);
        int axis = random.nextInt(chain.names().size());
        return random.nextInt(5) == 0 && !keys.isEmpty() && !keys.contains(axis)
                ? pivot(chain, keys, axis, aggregates.get(0).input())
                : agg(chain, keys, aggregates);
    }

    private Aggregate aggregate(Terms terms) {
        Term input = terms.any(random.nextInt(4));
        boolean readsRows = random.nextBoolean();
        return new Aggregate(readsRows ? Terms.minus(terms.any(0), input) : input, terms.reducer(), readsRows);
    }

    private Chain agg(Chain chain, List<Integer> keys, List<Aggregate> aggregates) {
        List<List<Integer>> groups =
                keys.isEmpty() ? List.of(generate(chain.rows().size(), row -> row)) : Lists.groups(chain.rows(), keys);
        List<List<Long>> reduced = Lists.sorted(map(
                groups,
                group -> concat(
                        map(keys, key -> chain.rows().get(group.get(0)).get(key)),
                        map(aggregates, aggregate -> aggregate.of(pick(chain.rows(), group))))));
        String[] keyNames = pick(chain.names(), keys).toArray(String[]::new);
        List<Term> items = generate(aggregates.size(), index -> {
            Term column = new Term(
                    aggregates.get(index).term().expr(),
                    rows -> map(rows, row -> row.get(keys.size() + index)),
                    Set.of());
            return Terms.small(
                    keys.isEmpty()
                            ? column
                            : overGroups(column, keyNames, aggregates.get(index).readsRows()));
        });
        List<String> names = generate(items.size(), chain::newName);
        Expr[] columns = generate(items.size(), index -> items.get(index).expr().as(names.get(index)))
                .toArray(Expr[]::new);
        LazyFrame frame = keys.isEmpty()
                ? chain.frame().select(columns)
                : chain.frame().groupBy(keyNames).agg(columns);
        List<List<Long>> values = map(items, item -> item.of(reduced));
        return chain.then(
                "groupBy " + List.of(keyNames) + " agg " + List.of(columns),
                frame,
                concat(List.of(keyNames), names),
                generate(
                        reduced.size(),
                        row -> concat(
                                reduced.get(row).subList(0, keys.size()), map(values, column -> column.get(row)))),
                false);
    }

    /**
     * A window over the groups, which the model has in the order of their keys. Under {@code over}, an aggregate of nothing but
     * aggregates would itself be over the groups, so only one that reads the rows goes there.
     */
    private Term overGroups(Term aggregate, String[] keys, boolean readsRows) {
        Expr[] order = map(List.of(keys), Exprs::col).toArray(Expr[]::new);
        Term total = Terms.sum(aggregate);
        Term overAll = total.then(total.expr().over(), total.values());
        Term sequence = random.nextBoolean() ? Terms.diff(aggregate) : Terms.cumSum(Terms.shift(aggregate, 1));
        Term rank = Terms.rank(aggregate, true, false);
        return switch (random.nextBoolean() ? -1 : random.nextInt(readsRows ? 5 : 3)) {
            case 0 -> overAll;
            case 1 -> rank;
            case 2 -> Terms.rank(Terms.minus(aggregate, overAll), false, true);
            case 3 -> sequence.then(sequence.expr().over(Exprs.window().orderBy(order)), sequence.values());
            case 4 ->
                rank.then(rank.expr().over(keys[0]), rows -> Terms.scatter(rank, rows, Lists.groups(rows, List.of(0))));
            default -> aggregate;
        };
    }

    private Chain pivot(Chain chain, List<Integer> keys, int axis, Term input) {
        List<Long> values = List.of(0L, 1L);
        List<String> keyNames = pick(chain.names(), keys);
        Term total = Terms.small(Terms.sum(input));
        List<String> names = generate(values.size(), chain::newName);
        LazyFrame frame = chain.frame()
                .groupBy(keyNames.toArray(String[]::new))
                .pivot(chain.names().get(axis), values, total.expr())
                .rename("0", names.get(0))
                .rename("1", names.get(1));
        List<List<Long>> rows = map(
                Lists.groups(chain.rows(), keys),
                group -> concat(pick(chain.rows().get(group.get(0)), keys), map(values, value -> {
                    List<List<Long>> cell = pick(chain.rows(), group).stream()
                            .filter(row -> Objects.equals(row.get(axis), value))
                            .toList();
                    return cell.isEmpty() ? null : total.of(cell).get(0);
                })));
        return chain.then(
                "groupBy " + keyNames + " pivot " + chain.names().get(axis) + ", " + total.expr(),
                frame,
                concat(keyNames, names),
                rows,
                false);
    }
}
