package io.firepanda.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.errors.FirepandaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Mutates the statements of the SQL tests, and their plans' JSON, and runs them: each gives a result or a typed error,
 * and leaks nothing. {@code -Dinputs=N} sets how many of each, and {@code -Dseed=N} draws others.
 */
class FuzzTest {
    private static final int INPUTS = Integer.getInteger("inputs", 4000);
    private static final int INPUTS_PER_INSTANCE = INPUTS < 100_000 ? 100 : 1000;

    private final Mutator mutator = new Mutator(new Random(Long.getLong("seed", 1)));

    /** The shortest input for each place that threw something untyped. */
    private final Map<String, String> faults = new TreeMap<>();

    private int results;
    private int errors;

    @Test
    void mutatedSqlGivesAResultOrATypedError() throws IOException {
        List<List<String>> scripts = scripts();
        while (results + errors < INPUTS) {
            List<String> script = mutator.any(scripts);
            try (Firepanda fp = prepared(script)) {
                for (int input = 0; input < INPUTS_PER_INSTANCE; input++) {
                    String sql = mutator.sql(mutator.any(script), mutator.any(mutator.any(scripts)));
                    attempt(sql, () -> fp.execute(sql));
                }
            }
        }
        assertNoFaults();
    }

    @Test
    void mutatedPlanJsonGivesAResultOrATypedError() throws IOException {
        List<List<String>> scripts = scripts();
        while (results + errors < INPUTS) {
            List<String> script = mutator.any(scripts);
            try (Firepanda fp = prepared(script)) {
                List<String> plans = new ArrayList<>();
                for (int tries = 0; tries < INPUTS_PER_INSTANCE / 10; tries++) {
                    succeeds(
                            () -> plans.add(fp.query(mutator.any(script)).plan().toJson()));
                }
                plans.removeIf(plan -> plan.length() > 20_000);
                for (int input = 0; input < INPUTS_PER_INSTANCE && !plans.isEmpty(); input++) {
                    String json = mutator.json(mutator.any(plans), mutator.any(plans));
                    attempt(json, () -> fp.planFromJson(json).collect().close());
                }
            }
        }
        assertNoFaults();
    }

    private static List<List<String>> scripts() throws IOException {
        List<List<String>> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/sql"))) {
            for (Path file : files.filter(each -> !each.toString().contains("-large"))
                    .sorted()
                    .toList()) {
                scripts.add(Stream.of(Files.readString(file).split("\n\n+"))
                        .map(block -> block.split("\n----")[0].replaceAll("(?m)^--.*\n?", ""))
                        .filter(sql -> !sql.isBlank())
                        .toList());
            }
        }
        return scripts;
    }

    /** An instance with a script's tables, on which no mutant can touch a file or run for long. */
    private static Firepanda prepared(List<String> script) {
        Firepanda fp = Firepanda.builder()
                .threads(1)
                .fileAccess(false)
                .memoryLimit(100_000_000)
                .queryTimeout(Duration.ofSeconds(5))
                .open();
        script.stream()
                .filter(sql -> sql.startsWith("CREATE") || sql.startsWith("INSERT"))
                .forEach(sql -> succeeds(() -> fp.execute(sql)));
        fp.execute("SET query_timeout = 200");
        return fp;
    }

    private static boolean succeeds(Runnable work) {
        try {
            work.run();
            return true;
        } catch (FirepandaException typed) {
            if (typed.getCause() instanceof VirtualMachineError) {
                throw new AssertionError("No limit came before the JVM's own", typed.getCause());
            }
            return false;
        }
    }

    private void attempt(String input, Runnable work) {
        try {
            if (succeeds(work)) {
                results++;
                return;
            }
        } catch (RuntimeException | AssertionError fault) {
            Throwable origin = fault.getCause() == null ? fault : fault.getCause();
            String place = Stream.of(origin.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("io.firepanda"))
                    .limit(3)
                    .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                    .collect(Collectors.joining(" < "));
            faults.merge(place, origin + "\n" + input, (old, other) -> old.length() <= other.length() ? old : other);
        }
        errors++;
    }

    private void assertNoFaults() {
        faults.forEach((place, input) -> System.err.println(place + "\n" + input + "\n"));
        assertThat(faults.keySet())
                .as("places that threw an untyped error, whose inputs are printed above")
                .isEmpty();
        assertThat(results).as("mutants that ran to their end").isGreaterThan(INPUTS / 50);
    }
}
