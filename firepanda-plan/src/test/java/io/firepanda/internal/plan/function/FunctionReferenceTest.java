package io.firepanda.internal.plan.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Keeps the list of functions in the docs equal to the registry. {@code -Dupdate=true} rewrites it. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("..", "docs", "functions.md");
    private static final String HEADING = "## All functions\n";
    private static final int LINE_LENGTH = 120;

    private final FunctionRegistry registry = FunctionRegistry.builtIn();

    @Test
    void theDocsListEveryFunction() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page.substring(0, page.indexOf(HEADING))
                + HEADING
                + section("Scalar", function -> function instanceof ScalarFunction || function instanceof Macro)
                + section("Aggregate", AggregateFunction.class::isInstance)
                + section("Window", WindowFunction.class::isInstance);
        if (Boolean.getBoolean("update")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected);
    }

    private String section(String title, Predicate<FunctionDefinition> belongs) {
        StringBuilder text = new StringBuilder("\n### " + title + "\n\n");
        for (String name : new TreeSet<>(registry.names())) {
            if (belongs.test(registry.find(name))) {
                int column = text.length() - text.lastIndexOf("\n") - 1;
                text.append(column == 0 ? "" : column + name.length() + 3 > LINE_LENGTH ? "\n" : " ")
                        .append('`')
                        .append(name)
                        .append('`');
            }
        }
        return text.append('\n').toString();
    }
}
