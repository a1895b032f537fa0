package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.source.ListSource;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The SQL tests of joins, with every table read through a source that is written against the public interface. */
class JoinsOverSourcesTest {
    private static final Pattern CHANGED_TABLE = Pattern.compile("(?im)^(?:CREATE TABLE|INSERT INTO) (\\w+)");

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        return SqlFile.all().stream()
                .filter(file -> file.name().startsWith("join"))
                .map(file -> DynamicTest.dynamicTest(file.name(), () -> check(file)));
    }

    private static void check(SqlFile file) throws IOException {
        try (Firepanda stored = Firepanda.open();
                Firepanda instance = Firepanda.builder().threads(3).open()) {
            for (SqlFile.Case each : file.cases()) {
                Matcher table = CHANGED_TABLE.matcher(each.sql());
                if (table.find()) {
                    stored.execute(each.sql());
                    instance.register(
                            table.group(1),
                            instance.scan(
                                    new ListSource(stored.table(table.group(1)).collect())));
                } else {
                    assertThat(Reply.of(instance, each.sql())).as(each.sql()).isEqualTo(each.expected());
                }
            }
        }
    }
}
