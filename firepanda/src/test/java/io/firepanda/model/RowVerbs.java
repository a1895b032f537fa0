package io.firepanda.model;

import static io.firepanda.model.Lists.concat;
import static io.firepanda.model.Lists.generate;
import static io.firepanda.model.Lists.map;
import static io.firepanda.model.Lists.pick;

import io.firepanda.Expr;
import io.firepanda.Exprs;
import io.firepanda.LazyFrame;
import io.firepanda.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws a verb on one frame that makes no groups, and applies it to the frame and to the model. */
record RowVerbs(Random random) {
    private static final int MAX_DEPTH = 4;

    Chain apply(Chain chain) {
        Terms terms = new Terms(random, chain.names());
        return switch (random.nextInt(14)) {
            case 0, 1, 2, 3 -> withColumns(chain, terms);
            case 4 -> select(chain, terms);
            case 5, 6 -> filter(chain, terms);
            case 7 -> sort(chain, terms);
            case 8 -> slice(chain.ordered());
            case 9 -> withRowIndex(chain.ordered());
            case 10 -> explode(chain, terms);
            case 11 -> distinct(chain, terms);
            case 12 -> nulls(chain, terms);
            default -> chain.then("collect", chain.frame().collect().lazy(), chain.rows());
        };
    }

    private Term term(Terms terms) {
        return terms.any(1 + random.nextInt(MAX_DEPTH));
    }

    /** The first column may replace one, which the others must still read as it was. */
    private Chain withColumns(Chain start, Terms terms) {
        List<Term> added = generate(1 + random.nextInt(3), index -> Terms.small(term(terms)));
        Chain chain = start.readyFor(added);
        int replaced = random.nextInt(3) == 0 ? random.nextInt(chain.names().size()) : -1;
        List<String> names = new ArrayList<>(chain.names());
        List<List<Long>> rows = map(chain.rows(), ArrayList::new);
        List<Expr> columns = new ArrayList<>();
        for (Term term : added) {
            boolean replaces = columns.isEmpty() && replaced >= 0;
            List<Long> values = term.of(chain.rows());
            for (int row = 0; row < rows.size(); row++) {
                if (replaces) {
                    rows.get(row).set(replaced, values.get(row));
                } else {
                    rows.get(row).add(values.get(row));
                }
            }
            if (!replaces) {
                names.add(chain.newName(columns.size()));
            }
            columns.add(term.expr().as(names.get(replaces ? replaced : names.size() - 1)));
        }
        LazyFrame frame = chain.frame().withColumns(columns.toArray(Expr[]::new));
        return chain.then("withColumns " + columns, frame, names, rows, chain.staysOrdered(added));
    }

    private Chain select(Chain start, Terms terms) {
        List<Term> items = List.of(terms.any(0), Terms.small(term(terms)), Terms.small(term(terms)));
        Chain chain = start.readyFor(items);
        List<String> names = generate(items.size(), chain::newName);
        List<Expr> columns =
                generate(items.size(), index -> items.get(index).expr().as(names.get(index)));
        List<List<Long>> values = map(items, item -> item.of(chain.rows()));
        return chain.then(
                "select " + columns,
                chain.frame().select(columns.toArray(Expr[]::new)),
                names,
                generate(chain.rows().size(), row -> map(values, column -> column.get(row))),
                chain.staysOrdered(items));
    }

    private Chain filter(Chain start, Terms terms) {
        List<Term> sides = List.of(term(terms), terms.any(random.nextInt(2)));
        Chain chain = start.readyFor(sides);
        boolean keepsNull = random.nextBoolean();
        Expr comparison = sides.get(0).expr().ge(sides.get(1).expr());
        Expr condition = keepsNull ? comparison.fillNull(true) : comparison;
        List<Long> left = sides.get(0).of(chain.rows());
        List<Long> right = sides.get(1).of(chain.rows());
        List<List<Long>> rows = IntStream.range(0, left.size())
                .filter(row ->
                        left.get(row) == null || right.get(row) == null ? keepsNull : left.get(row) >= right.get(row))
                .mapToObj(chain.rows()::get)
                .toList();
        return chain.then(
                "filter " + condition, chain.frame().filter(condition), chain.names(), rows, chain.staysOrdered(sides));
    }

    /** The sort is stable, whatever windows its key has. */
    private Chain sort(Chain start, Terms terms) {
        Chain chain = start.ordered();
        Term key = terms.any(random.nextInt(3));
        boolean descending = random.nextBoolean();
        boolean nullsFirst = random.nextBoolean();
        SortOrder order = descending ? key.expr().desc() : key.expr().asc();
        return chain.then(
                "sort " + key.expr() + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : ""),
                chain.frame().sort(nullsFirst ? order.nullsFirst() : order),
                pick(chain.rows(), Lists.argSort(key.of(chain.rows()), Lists.order(descending, nullsFirst))));
    }

    private Chain slice(Chain chain) {
        int size = chain.rows().size();
        int length = random.nextInt(size + 3);
        if (random.nextBoolean()) {
            return chain.then(
                    "tail " + length,
                    chain.frame().tail(length),
                    chain.rows().subList(Math.max(0, size - length), size));
        }
        int offset = random.nextInt(4);
        return chain.then(
                "slice " + offset + ", " + length,
                chain.frame().slice(offset, length),
                chain.rows().stream().skip(offset).limit(length).toList());
    }

    private Chain withRowIndex(Chain chain) {
        String name = chain.newName(0);
        return chain.then(
                "withRowIndex",
                chain.frame().withRowIndex(name),
                concat(List.of(name), chain.names()),
                generate(
                        chain.rows().size(),
                        row -> concat(List.of((long) row), chain.rows().get(row))),
                true);
    }

    /** Lists of no, one or two elements, or NULL, by the value of a column. */
    private Chain explode(Chain chain, Terms terms) {
        int length = random.nextInt(chain.names().size());
        int element = random.nextInt(chain.names().size());
        String name = chain.newName(0);
        Expr list = Exprs.call(
                "list_slice",
                Exprs.call("list_value", terms.column(element).expr(), 7L),
                1,
                terms.column(length).expr().abs().mod(3));
        List<List<Long>> rows = chain.rows().stream()
                .flatMap(row -> Arrays.asList(row.get(element), (Long) 7L).stream()
                        .limit(row.get(length) == null ? 0 : Math.abs(row.get(length)) % 3)
                        .map(value -> concat(row, Collections.singletonList(value))))
                .toList();
        return chain.then(
                "explode " + list,
                chain.frame().withColumns(list.as(name)).explode(name),
                concat(chain.names(), List.of(name)),
                rows,
                chain.isOrdered());
    }

    private Chain distinct(Chain start, Terms terms) {
        if (random.nextBoolean()) {
            return start.then(
                    "distinct",
                    start.frame().distinct(),
                    start.names(),
                    start.rows().stream().distinct().toList(),
                    false);
        }
        Chain chain = start.ordered();
        List<Integer> keys = terms.keys(1);
        Term by = terms.any(random.nextInt(2));
        List<List<Long>> sorted = pick(chain.rows(), Lists.argSort(by.of(chain.rows()), Lists.order(true, false)));
        return chain.then(
                "distinctOn " + pick(chain.names(), keys) + " by " + by.expr() + " DESC",
                chain.frame().distinctOn(pick(chain.names(), keys), by.expr().desc()),
                chain.names(),
                map(Lists.groups(sorted, keys), group -> sorted.get(group.get(0))),
                false);
    }

    private Chain nulls(Chain chain, Terms terms) {
        if (random.nextBoolean()) {
            return chain.then(
                    "fillNull",
                    chain.frame().fillNull(0),
                    map(chain.rows(), row -> map(row, value -> Objects.requireNonNullElse(value, 0L))));
        }
        List<Integer> keys = terms.keys(1);
        return chain.then(
                "dropNulls " + pick(chain.names(), keys),
                chain.frame().dropNulls(terms.names(keys)),
                chain.rows().stream()
                        .filter(row -> !pick(row, keys).contains(null))
                        .toList());
    }
}
