package io.firepanda.jdbc;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Generates queries with one right answer: nested, correlated at any depth, and over every operator. */
final class RandomQueries {
    /** Small tables with NULLs and duplicates. The statistics of {@code dense} and {@code nothing} let more passes fire. */
    static final List<String> SETUP = List.of(
            "CREATE TABLE few (x INTEGER, y INTEGER)",
            "INSERT INTO few VALUES (1, 2), (1, 2), (2, NULL), (NULL, 0), (3, 1)",
            "CREATE TABLE more (x INTEGER, y INTEGER)",
            "INSERT INTO more VALUES (0, 1), (1, 1), (1, 3), (2, 2), (NULL, NULL), (4, NULL), (2, 2)",
            "CREATE TABLE dense (x INTEGER, y INTEGER)",
            "INSERT INTO dense SELECT i % 2 + 1, i % 3 FROM range(12) r(i)",
            "CREATE TABLE nothing_yet (x INTEGER, y INTEGER)");

    private final Random random;

    private int aliases;

    /** What a part of a query may name. */
    private record Scope(List<String> own, List<String> outer, List<String> tables) {
        Scope inner() {
            return new Scope(List.of(), concat(own, outer), tables);
        }

        Scope with(String alias) {
            return new Scope(concat(own, List.of(alias + ".x", alias + ".y")), outer, tables);
        }
    }

    /** A FROM clause, and the scope that it opens. */
    private record From(String sql, Scope scope) {}

    private RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    static String of(long seed) {
        List<String> tables = List.of("few", "few", "few", "more", "more", "more", "dense", "dense", "nothing_yet");
        return new RandomQueries(seed).select(2, new Scope(List.of(), List.of(), tables));
    }

    /** A query of the two columns x and y. */
    private String query(int depth, Scope scope) {
        String name = alias();
        return switch (random.nextInt(16)) {
            case 0, 1 ->
                "(" + select(depth, scope) + ") " + pick("UNION", "UNION ALL", "INTERSECT", "EXCEPT", "EXCEPT ALL")
                        + " (" + select(0, scope) + ")";
            case 2 -> {
                Scope reading =
                        new Scope(scope.own(), scope.outer(), concat(scope.tables(), Collections.nCopies(12, name)));
                yield "WITH " + name + " AS MATERIALIZED (" + select(0, scope) + ") " + select(depth, reading);
            }
            case 3 ->
                "WITH RECURSIVE " + name + " AS ((" + select(0, scope) + ") UNION SELECT x + 1, y FROM " + name
                        + " WHERE x < " + (scope.outer().isEmpty() ? "3" : pick(scope.outer())) + ") SELECT x, y FROM "
                        + name;
            default -> select(depth, scope);
        };
    }

    private String select(int depth, Scope around) {
        From from = from(depth, around);
        Scope scope = from.scope();
        String rows = " FROM " + from.sql() + (random.nextInt(4) == 0 ? "" : where(depth, scope));
        String key = pick(scope.own());
        String having =
                random.nextInt(3) == 0 ? " HAVING " + aggregate(scope) + " " + comparator() + " " + constant() : "";
        String plain = value(depth, scope) + " AS x, " + value(0, scope) + " AS y" + rows;
        return "SELECT "
                + switch (random.nextInt(14)) {
                    case 0 -> "DISTINCT " + plain;
                    case 1 ->
                        plain + " ORDER BY 1 " + pick("ASC", "DESC") + ", 2 LIMIT " + random.nextInt(4)
                                + pick("", " OFFSET 1");
                    case 2, 3 -> aggregate(scope) + " AS x, " + aggregate(scope) + " AS y" + rows + having;
                    case 4, 5 -> key + " AS x, " + aggregate(scope) + " AS y" + rows + " GROUP BY " + key + having;
                    case 6 -> key + " AS x, " + aggregate(scope) + " AS y" + rows + " GROUP BY ROLLUP (" + key + ")";
                    case 7 ->
                        key + " AS x, " + pick("rank()", "count(*)") + " OVER (" + pick("", "PARTITION BY " + key)
                                + " ORDER BY " + pick(scope.own()) + ") AS y" + rows;
                    default -> plain;
                };
    }

    private From from(int depth, Scope around) {
        String first = alias();
        From from = new From(relation(depth, around) + " " + first, around.with(first));
        for (int joins = 0; joins < 2 && random.nextInt(3) == 0; joins++) {
            String next = alias();
            Scope scope = from.scope().with(next);
            Scope local = new Scope(scope.own(), List.of(), scope.tables());
            String on = " ON " + pick(from.scope().own()) + " = " + next + pick(".x", ".y")
                    + (random.nextInt(3) == 0 ? " AND " + predicate(0, local) : "");
            String join = switch (random.nextInt(depth > 0 ? 7 : 6)) {
                case 0 -> " CROSS JOIN " + relation(0, around) + " " + next;
                case 6 ->
                    " CROSS JOIN LATERAL (" + query(depth - 1, from.scope().inner()) + ") " + next;
                default ->
                    pick(" ", " ", " LEFT ", " LEFT ", " RIGHT ", " FULL ") + "JOIN " + relation(depth, around) + " "
                            + next + on;
            };
            from = new From(from.sql() + join, scope);
        }
        return from;
    }

    private String relation(int depth, Scope around) {
        return random.nextInt(depth > 0 ? 4 : 9) == 0
                ? "(" + query(Math.max(0, depth - 1), around) + ")"
                : pick(around.tables());
    }

    /** Sometimes with a division that raises unless it stays behind its guard. */
    private String where(int depth, Scope scope) {
        String divisor = pick(concat(scope.own(), scope.outer()));
        String guarded = divisor + " <> 0 AND 3 // " + divisor + " " + pick("=", ">=") + " " + value(0, scope);
        return " WHERE " + pick("", "", "", "", guarded + " AND ") + conjunction(depth, scope);
    }

    private String conjunction(int depth, Scope scope) {
        boolean correlates = !scope.outer().isEmpty() && random.nextBoolean();
        String first = correlates ? pick(scope.own()) + " = " + pick(scope.outer()) : predicate(depth, scope);
        return random.nextInt(3) > 0 ? first : first + " AND " + predicate(depth, scope);
    }

    private String predicate(int depth, Scope scope) {
        String value = value(0, scope);
        return switch (random.nextInt(depth > 0 ? 14 : 7)) {
            case 0 -> value + pick(" IS NULL", " IS NOT NULL");
            case 1 -> value + pick(" IN (", " NOT IN (") + constant() + ", " + pick(constant(), "NULL") + ")";
            case 2 -> "(" + conjunction(0, scope) + " OR " + conjunction(depth, scope) + ")";
            case 3, 4 -> value + " " + comparator() + " " + constant();
            case 5, 6 -> value + " " + pick(comparator(), "=", "IS NOT DISTINCT FROM") + " " + value(0, scope);
            case 7, 8 -> pick("", "NOT ") + "EXISTS (" + query(depth - 1, scope.inner()) + ")";
            case 9, 10, 11 ->
                value + " " + pick("IN", "NOT IN", comparator() + " ANY", comparator() + " ALL") + " (SELECT x FROM ("
                        + query(depth - 1, scope.inner()) + ") " + alias() + ")";
            default -> value + " " + comparator() + " " + scalar(depth, scope);
        };
    }

    private String value(int depth, Scope scope) {
        String column = !scope.outer().isEmpty() && random.nextInt(5) == 0 ? pick(scope.outer()) : pick(scope.own());
        return switch (random.nextInt(depth > 0 ? 16 : 12)) {
            case 0 -> "(" + column + " + " + constant() + ")";
            case 1 -> "coalesce(" + column + ", " + constant() + ")";
            case 2, 12 -> "CAST((" + predicate(depth, scope) + ") AS INTEGER)";
            case 3 -> "CASE WHEN " + column + " <> 1 THEN 6 // (" + column + " - 1) END";
            case 13, 14, 15 -> scalar(depth, scope);
            default -> column;
        };
    }

    private String scalar(int depth, Scope around) {
        From from = from(depth - 1, around.inner());
        String rows = " FROM " + from.sql() + where(depth - 1, from.scope());
        return random.nextInt(4) == 0
                ? "(SELECT " + pick(from.scope().own()) + rows + " ORDER BY 1 LIMIT 1)"
                : "(SELECT " + aggregate(from.scope()) + pick("", " + 1") + rows + pick("", "", " HAVING count(*) < 2")
                        + ")";
    }

    private String aggregate(Scope scope) {
        return random.nextInt(4) == 0
                ? "count(*)"
                : pick("count(", "sum(", "min(", "max(", "count(DISTINCT ") + pick(scope.own()) + ")";
    }

    private String comparator() {
        return pick("=", "<>", "<", "<=", ">", ">=");
    }

    private String constant() {
        return Integer.toString(random.nextInt(4));
    }

    private String alias() {
        return "r" + aliases++;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
