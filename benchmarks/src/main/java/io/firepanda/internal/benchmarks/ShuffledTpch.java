package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.util.stream.Collectors;

/**
 * TPC-H without what an engine could lean on: the rows are in random order, the keys are spread over 63 bits, and the
 * queries have other parameters from the specification's ranges.
 */
final class ShuffledTpch {
    /** Odd, so that multiplying by it maps no two keys to the same. */
    private static final long SPREAD = 0x5851F42D4C957F2DL;

    /** A query, and then pairs of a parameter and its replacement. */
    private static final String PARAMETERS = """
            1|'90'|'73'
            2|= 15|= 38|BRASS|STEEL|EUROPE|ASIA
            3|BUILDING|MACHINERY|1995-03-15|1995-03-22
            4|1993-07-01|1996-04-01
            5|ASIA|AMERICA|1994-01-01|1996-01-01
            6|1994-01-01|1996-01-01|0.06|0.04|< 24|< 25
            7|FRANCE|KENYA|GERMANY|PERU
            8|BRAZIL|INDIA|AMERICA|ASIA|ECONOMY ANODIZED STEEL|LARGE PLATED TIN
            9|green|orchid
            10|1993-10-01|1994-05-01
            11|GERMANY|JAPAN
            12|'MAIL'|'RAIL'|'SHIP'|'FOB'|1994-01-01|1997-01-01
            13|special|pending|requests|deposits
            14|1995-09-01|1993-04-01
            15|1996-01-01|1994-07-01
            16|Brand#45|Brand#21|MEDIUM POLISHED|SMALL BRUSHED|49, 14, 23, 45|2, 17, 28, 41
            17|Brand#23|Brand#52|MED BOX|JUMBO CAN
            18|> 300|> 313
            19|Brand#12|Brand#41|Brand#23|Brand#15|Brand#34|Brand#53
            20|forest|ivory|1994-01-01|1995-01-01|CANADA|EGYPT
            21|SAUDI ARABIA|VIETNAM
            22|'13'|'11'|'31'|'26'|'23'|'34'
            """;

    private ShuffledTpch() {}

    /** Replaces each of an instance's TPC-H tables. */
    static void shuffle(Firepanda instance) {
        for (String table : TpchTables.names()) {
            String columns = instance.table(table).schema().names().stream()
                    .map(name -> name.endsWith("key")
                            ? "((" + name + " + 1)::HUGEINT * " + SPREAD + " & " + Long.MAX_VALUE + ")::BIGINT AS "
                                    + name
                            : name)
                    .collect(Collectors.joining(", "));
            instance.execute("CREATE OR REPLACE TABLE " + table + " AS SELECT " + columns + " FROM " + table
                    + " ORDER BY random()");
        }
        // Frees the frames that were asked for their columns.
        System.gc();
    }

    static String query(int number, double scaleFactor) {
        String sql = TpchSql.query(number, scaleFactor);
        String[] parts = PARAMETERS.lines().toList().get(number - 1).split("\\|", -1);
        for (int part = 1; part < parts.length; part += 2) {
            if (!sql.contains(parts[part])) {
                throw new IllegalStateException("Query " + number + " has no parameter " + parts[part]);
            }
            sql = sql.replace(parts[part], parts[part + 1]);
        }
        return sql;
    }
}
