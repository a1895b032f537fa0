package io.firepanda.internal.benchmarks;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code bin/benchmark}. */
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        subcommands = {
            TpchRace.class,
            TpcdsRace.class,
            WebLogRace.class,
            BroadRace.class,
            TypesRace.class,
            OperatorRace.class,
            SmallQueryRace.class,
            WritesRace.class,
            FileRace.class,
            LatencyRace.class,
            DeltaRace.class,
            SparkRace.class,
            RecordTimes.class,
            EagerTimes.class,
            VerbTimes.class,
            SpillRace.class,
            Footprint.class,
            Cores.class,
            Stopping.class,
            Scaling.class,
            Kernels.class
        })
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }
}
