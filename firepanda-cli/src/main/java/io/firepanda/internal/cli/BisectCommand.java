package io.firepanda.internal.cli;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.sql.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Finds the optimizer pass that changes a query's answer. */
@Command(
        name = "bisect",
        description =
                "Runs the statements, and finds the optimizer pass that changes the last one's answer. Exits with 1 if one does.",
        mixinStandardHelpOptions = true)
final class BisectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @ArgGroup(multiplicity = "1")
    private Script script = new Script();

    @Option(names = "--ordered", description = "Another order of the same rows counts as a change.")
    private boolean ordered;

    @Override
    public Integer call() {
        List<SqlStatement> statements = SqlStatement.parse(script.text());
        if (statements.isEmpty()) {
            throw new BindingException("There is no query to bisect");
        }
        try (Firepanda instance = Firepanda.builder().threads(1).open()) {
            statements.subList(0, statements.size() - 1).forEach(statement -> instance.execute(statement.text()));
            LazyFrame query =
                    instance.query(statements.get(statements.size() - 1).text());
            List<String> passes = Optimizer.switchNames();
            OptionalInt culprit = firstChange(passes.size(), enabled -> {
                instance.execute("SET disabled_passes = ?", String.join(",", passes.subList(enabled, passes.size())));
                return answer(query);
            });
            spec.commandLine()
                    .getOut()
                    .println(
                            culprit.isEmpty()
                                    ? "The optimizer does not change the answer."
                                    : "The answer changes with the pass " + passes.get(culprit.getAsInt()) + ".");
            return culprit.isEmpty() ? 0 : 1;
        }
    }

    /** The index of a pass that, turned on after all before it, changes the answer that no passes give. */
    static OptionalInt firstChange(int passes, IntFunction<Object> answerWithFirst) {
        Object expected = answerWithFirst.apply(0);
        if (expected.equals(answerWithFirst.apply(passes))) {
            return OptionalInt.empty();
        }
        int good = 0;
        int bad = passes;
        while (bad - good > 1) {
            int middle = (good + bad) >>> 1;
            if (expected.equals(answerWithFirst.apply(middle))) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        return OptionalInt.of(good);
    }

    private Object answer(LazyFrame query) {
        try (DataFrame result = query.collect()) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            new TableText(Internals.table(result)).forEachRow(0, result.rowCount(), rows::add);
            return ordered
                    ? rows
                    : rows.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        } catch (FirepandaException e) {
            return e.getClass();
        }
    }
}
