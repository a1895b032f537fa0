package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import picocli.CommandLine.Option;

/** The options that every race has. */
final class RaceOptions {
    @Option(names = "--threads", description = "Threads for each engine (default: ${DEFAULT-VALUE}).")
    int threads = 2;

    @Option(names = "--warm-ups", description = "Rounds that are not timed (default: ${DEFAULT-VALUE}).")
    int warmUps = 8;

    @Option(names = "--runs", description = "Timed rounds, of which the median counts (default: ${DEFAULT-VALUE}).")
    int runs = 9;

    Firepanda open() {
        return Firepanda.builder().threads(threads).open();
    }
}
