package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** TPC-H from Delta tables and from plain Parquet files of the same rows. The two take turns, so neither has the warmer JIT. */
@Command(
        name = "delta",
        description = "Times TPC-H from Delta tables against plain Parquet.",
        mixinStandardHelpOptions = true)
final class DeltaRace implements Callable<Integer> {
    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--scale", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scale = 1;

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("firepanda-race");
        try (Firepanda plain = options.open();
                Firepanda delta = options.open()) {
            try (Firepanda generator = options.open()) {
                TpchTables.generate(generator, scale);
                for (String table : TpchTables.names()) {
                    Path file = folder.resolve(table + ".parquet");
                    generator.table(table).writeParquet(file);
                    generator.table(table).writeDelta(folder.resolve(table));
                    plain.execute("CREATE VIEW " + table + " AS FROM " + Engine.literal(file));
                }
            }
            delta.execute("ATTACH " + Engine.literal(folder) + " AS lake (TYPE delta)");
            delta.execute("USE lake");
            return race(List.of(plain, delta)) ? 0 : 1;
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private boolean race(List<Firepanda> sides) {
        boolean agree = true;
        double logs = 0;
        System.out.println("query  Parquet ms  Delta ms  ratio");
        for (int number : TpchSql.QUERIES) {
            String sql = TpchSql.query(number, scale);
            double[][] millis = new double[2][options.runs];
            for (int round = -options.warmUps; round < options.runs; round++) {
                for (int turn = 0; turn < 2; turn++) {
                    int side = (round + turn) & 1;
                    long start = System.nanoTime();
                    sides.get(side).query(sql).collect().close();
                    millis[side][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
                }
            }
            boolean isRight = LatencyRace.answer(sides.get(0), sql).equals(LatencyRace.answer(sides.get(1), sql));
            double ratio = Timing.median(millis[1]) / Timing.median(millis[0]);
            System.out.printf(
                    Locale.ROOT,
                    "q%-4d %11.1f %9.1f %6.2f%s%n",
                    number,
                    Timing.median(millis[0]),
                    Timing.median(millis[1]),
                    ratio,
                    isRight ? "" : "  the answers differ");
            logs += Math.log(ratio);
            agree &= isRight;
        }
        System.out.printf(Locale.ROOT, "geometric mean %.2f%n", Math.exp(logs / TpchSql.QUERIES.size()));
        return agree;
    }
}
