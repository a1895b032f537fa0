package io.firepanda.internal.cli;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.tpch.TpchFiles;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Generates TPC-H and times its queries. */
@Command(
        name = "tpch",
        description = "Generates TPC-H in memory, and prints each query's time.",
        mixinStandardHelpOptions = true)
final class TpchCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(names = "--sf", paramLabel = "N", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scaleFactor = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each query (default: ${DEFAULT-VALUE}).")
    private int runs = 3;

    @Option(names = "--parquet", paramLabel = "DIR", description = "Keeps the tables in this folder, and reuses them.")
    private @Nullable Path folder;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (Firepanda instance = Firepanda.open()) {
            long start = System.nanoTime();
            fill(instance);
            spec.commandLine()
                    .getErr()
                    .printf(
                            Locale.ROOT,
                            "%s %d MB in %.1f s.%n",
                            folder == null ? "Generated" : "Loaded",
                            instance.memoryInUse() / 1_000_000,
                            (System.nanoTime() - start) / 1e9);
            out.printf(Locale.ROOT, "%-5s %8s %10s %10s%n", "query", "rows", "first ms", "best ms");
            for (int query : TpchSql.QUERIES) {
                time(instance, query, out);
            }
        }
    }

    private void fill(Firepanda instance) {
        ProgressBar bar = ((Main) spec.parent().userObject()).progress();
        Path kept = folder;
        if (kept == null) {
            DoubleAdder done = new DoubleAdder();
            bar.during(done::sum, () -> TpchTables.generate(instance, scaleFactor, done::add));
        } else {

            bar.during(
                    () -> Internals.session(instance)
                                    .call(operation -> operation.catalog().names())
                                    .size()
                            / (double) TpchTables.names().size(),
                    () -> TpchFiles.load(instance, scaleFactor, kept));
        }
    }

    private void time(Firepanda instance, int query, PrintWriter out) {
        String sql = TpchSql.query(query, scaleFactor);
        List<Double> millis = new ArrayList<>();
        long rows;
        do {
            long start = System.nanoTime();
            try (DataFrame result = instance.query(sql).collect()) {
                rows = result.rowCount();
            }
            millis.add((System.nanoTime() - start) / 1e6);
        } while (millis.size() < runs);
        out.printf(Locale.ROOT, "q%-4d %8d %10.1f %10.1f%n", query, rows, millis.get(0), Collections.min(millis))
                .flush();
    }
}
