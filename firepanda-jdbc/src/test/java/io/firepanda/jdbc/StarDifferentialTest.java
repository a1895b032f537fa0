package io.firepanda.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compares the names, types and values of generated {@code *} and COLUMNS forms with DuckDB, over joins of each kind. */
class StarDifferentialTest {
    /** Forms for which DuckDB filters or names columns by the text of their expressions. */
    private static final String DUCKDB_FAULTS = String.join(
            "|",
            ".*(LIKE|GLOB|SIMILAR|~|COLUMNS\\(\\[).*FULL JOIN( . USING|(?<=NATURAL FULL JOIN)).*",
            ".*EXCLUDE \\([^)]*\\..*(LIKE|GLOB|SIMILAR|~).*",
            ".*(REPLACE|RENAME).*\\\\0.*");

    private final RandomValues random = new RandomValues();

    /** The tables of the current query. */
    private final List<String> tables = new ArrayList<>();

    @Test
    void starsAgreeWithDuckDb() throws SQLException {
        try (Differential both = new Differential(
                "list cannot be combined with a filtering",
                "Only the backslash escape code",
                "Multiple different STAR/COLUMNS")) {
            both.setUp(
                    "CREATE TABLE a AS FROM (VALUES (1, 10, 100), (2, 20, 200)) v(k, j, ax)",
                    "CREATE TABLE n AS FROM (VALUES ({x: 1, y: 2}), (NULL)) v(s)",
                    "CREATE TABLE b AS FROM (VALUES (300, 2::BIGINT, 20), (400, 3, 30)) v(bx, k, j)",
                    "CREATE TABLE c AS FROM (VALUES (3, 500), (2, 600), (4, 700)) v(k, Cx)");
            for (int count = Differential.cases(1000); count > 0; count--) {
                String from = from();
                String sql = "SELECT " + (random.oneIn(15) ? fields() + " FROM n" : item() + " FROM " + from);
                if (!sql.matches(DUCKDB_FAULTS)) {
                    both.compare(sql);
                }
            }
        }
    }

    private String from() {
        tables.clear();
        tables.add("a");
        String from = "a";
        for (String table : List.of("b", "c").subList(0, random.pick(List.of(0, 1, 1, 1, 2)))) {
            String kind = random.pick(";;LEFT ;RIGHT ;FULL ");
            from += switch (random.below(5)) {
                case 0 -> " NATURAL " + kind + "JOIN " + table;
                case 1 -> " " + kind + "JOIN " + table + " ON a.k = " + table + ".k";
                default ->
                    " " + kind + "JOIN " + table + " USING (" + (table.equals("b") ? random.pick("k;k;j, k") : "k")
                            + ")";
            };
            tables.add(table);
        }
        return from;
    }

    private String item() {
        return switch (random.below(8)) {
            case 0, 1, 2 -> star();
            case 3, 4 -> star() + " " + nameFilter() + random.pick(";;; AS \"n_\\0\"");
            case 5 -> columns() + random.pick(";; AS z; AS \"\\0_\\1\"");
            case 6 ->
                random.pick("# + 1;max(#);# + #;#::VARCHAR").replace("#", columns()) + random.pick(" AS \"\\0\"; AS z");
            default ->
                random.pick("coalesce(*#);concat(0, *#);[*#]::VARCHAR;greatest(UNPACK(# + 1))")
                                .replace("#", columns()) + " AS z";
        };
    }

    private String fields() {
        return "s.*"
                + random.pick(
                        "; EXCLUDE (x); EXCLUDE (X, y); REPLACE (7 AS y); RENAME (x AS z); LIKE 'x'; EXCLUDE (k)");
    }

    private String columns() {
        return "COLUMNS("
                + switch (random.below(5)) {
                    case 0 -> "'" + random.pick("k;(?i)k;(.)x;^[a-j];.*;(j)|(k);[[:upper:]];(?P<n>.)x;none") + "'";
                    case 1 -> "lambda n: n " + nameFilter();
                    case 2 -> "['" + name() + "', '" + name() + "']";
                    default -> star();
                }
                + ")";
    }

    private String nameFilter() {
        return random.pick(
                "LIKE '%x';LIKE 'k';NOT LIKE '_x';ILIKE 'K%';NOT ILIKE 'c%';GLOB '[jk]';SIMILAR TO '.x';SIMILAR TO 'x';"
                        + "NOT SIMILAR TO 'x';NOT SIMILAR TO 'k';~ 'x';!~ 'x';~* 'K';LIKE '$k' ESCAPE '$'");
    }

    private String star() {
        List<String> names = new ArrayList<>(List.of(random.pick("k;K"), "j", "ax", random.pick("bx;cx")));
        String star = (random.oneIn(4) ? random.pick(tables) + "." : "") + "*";
        if (random.oneIn(3)) {
            star += " EXCLUDE (" + column(names) + (random.oneIn(3) ? ", " + column(names) : "") + ")";
        }
        if (random.oneIn(3)) {
            star += " REPLACE (" + random.pick("7;ax + 1;a.k * 2;k") + " AS " + take(names) + ")";
        }
        if (random.oneIn(3)) {
            star += " RENAME (" + column(names) + " AS " + random.pick("r;rx;j") + ")";
        }
        return star;
    }

    private String name() {
        return random.pick("k;k;K;j;ax;" + random.pick(tables) + "x");
    }

    /** One of the names that a star has not yet mentioned, mostly the first. */
    private String take(List<String> names) {
        return names.remove(random.oneIn(2) ? 0 : random.below(names.size()));
    }

    private String column(List<String> names) {
        return (random.oneIn(2) ? random.pick(tables) + "." : "") + take(names);
    }
}
