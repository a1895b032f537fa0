package io.firepanda.internal.benchmarks;

import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Starts JMH. */
@Command(name = "kernels", description = "Runs the JMH benchmarks of the kernels.", mixinStandardHelpOptions = true)
final class Kernels implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "PATTERN", description = "Only the benchmarks whose names match.")
    private String pattern = ".*";

    @Override
    public Integer call() throws RunnerException {
        new Runner(new OptionsBuilder().include(pattern).shouldFailOnError(true).build()).run();
        return 0;
    }
}
