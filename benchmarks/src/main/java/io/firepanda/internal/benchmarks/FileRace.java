package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** TPC-H in files that DuckDB wrote: loading lineitem, running the queries straight from Parquet, and skipping row groups. */
@Command(name = "files", description = "Races reading Parquet and CSV against DuckDB.", mixinStandardHelpOptions = true)
final class FileRace implements Callable<Integer> {
    private static final String CHECK =
            "SELECT count(*), sum(l_orderkey), max(l_shipdate), sum(length(l_comment)), sum(l_extendedprice::DOUBLE) FROM loaded";

    private static final Pattern SKIPPED = Pattern.compile("skipped (\\d+) of (\\d+) row groups");
    private static final long MAX_ORDER_KEY = 6_000_000;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scaleFactor = 1;

    @Override
    public Integer call() throws SQLException, IOException {
        Path folder = Files.createTempDirectory("firepanda-race");
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            TpchTables.generate(instance, scaleFactor);
            for (String table : TpchTables.names()) {
                duckDb.copyFrom(instance, table);
                duckDb.execute("COPY " + table + " TO " + file(folder, table, "parquet"));
                String replace =
                        "DROP TABLE " + table + "; CREATE VIEW " + table + " AS FROM " + file(folder, table, "parquet");
                duckDb.execute(replace);
                firepanda.execute(replace);
            }
            duckDb.execute("COPY (FROM lineitem) TO " + file(folder, "lineitem", "csv"));
            Race loads = new Race(Stream.of("parquet", "csv")
                    .map(format -> new Race.Entry(
                            "load " + format,
                            "CREATE OR REPLACE TABLE loaded AS FROM " + file(folder, "lineitem", format),
                            CHECK,
                            null))
                    .toList());
            boolean equal = true;
            for (Race race : List.of(loads, TpchRace.of(TpchSql.QUERIES, scaleFactor))) {
                race.run(firepanda, duckDb, options.warmUps, options.runs);
                equal &= race.report(System.out);
            }
            reportSkipping(instance);
            return equal ? 0 : 1;
        } finally {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Lineitem is sorted by its order key, which runs up to six million times the scale factor. */
    private void reportSkipping(Firepanda instance) {
        long hundredth = Math.round(MAX_ORDER_KEY * scaleFactor / 100);
        String sql = "SELECT sum(l_quantity) FROM lineitem WHERE l_orderkey BETWEEN " + 50 * hundredth + " AND "
                + 51 * hundredth;
        Matcher skipped = SKIPPED.matcher(instance.query(sql).explainAnalyze());
        if (!skipped.find()) {
            System.out.println("A filter that keeps 1% of a sorted column read every row group.");
            return;
        }
        int all = Integer.parseInt(skipped.group(2));
        int read = all - Integer.parseInt(skipped.group(1));
        System.out.printf(
                Locale.ROOT,
                "A filter that keeps 1%% of a sorted column read %d of %d row groups: %.1f%%.%n",
                read,
                all,
                100.0 * read / all);
    }

    private static String file(Path folder, String table, String format) {
        return "'" + folder.resolve(table + "." + format).toString().replace("'", "''") + "'";
    }
}
