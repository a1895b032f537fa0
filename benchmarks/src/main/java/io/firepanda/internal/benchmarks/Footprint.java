package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchFiles;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The peak resident memory of TPC-H. Each measurement has a JVM of its own, which runs a {@link FootprintRun}. */
@Command(name = "memory", description = "Measures the peak resident memory of TPC-H.", mixinStandardHelpOptions = true)
final class Footprint implements Callable<Integer> {
    @Option(names = "--sf", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private int scaleFactor = 10;

    @Option(
            names = "--data",
            required = true,
            description = "The folder that keeps the tables as Parquet. They are generated if they are missing.")
    private Path data = Path.of(".");

    @Option(
            names = "--limited",
            description = "Query the files with a memory_limit of 1GB and -Xmx512m, instead of loading them.")
    private boolean limited;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path tables = data.resolve("sf" + scaleFactor);
        if (!TpchTables.names().stream().allMatch(table -> Files.exists(tables.resolve(table + ".parquet")))) {
            try (Firepanda instance = Firepanda.open()) {
                TpchFiles.load(instance, scaleFactor, data);
            }
        }
        if (limited) {
            return run(List.of("-Xmx512m"), tables, "--memory-limit=1GB", "--queries=1")
                    | run(List.of("-Xmx512m"), tables, "--memory-limit=1GB");
        }
        return run(List.of(), tables) | run(List.of(), tables, "--duckdb");
    }

    private int run(List<String> flags, Path tables, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), FootprintRun.class.getName()));
        command.addAll(List.of("--sf=" + scaleFactor, "--tables=" + tables));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
}
