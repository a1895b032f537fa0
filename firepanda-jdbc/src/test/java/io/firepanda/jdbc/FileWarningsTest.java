package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a reader guessed or lost reaches {@link Statement#getWarnings}, each time that a statement runs. */
class FileWarningsTest {
    private Connection connection;
    private Path folder;
    private String ambiguous;

    @BeforeEach
    void open(@TempDir Path temporary) throws SQLException, IOException {
        connection = DriverManager.getConnection("jdbc:firepanda:");
        folder = temporary;
        ambiguous = "'" + Files.writeString(folder.resolve("days.csv"), "Report\nid,day\n1,04/07/2031\n2,05/07/2031\n")
                + "'";
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @Test
    void guessesWarnOnEveryRunAndTheNextStatementClearsThem() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : List.of(
                    "FROM " + ambiguous,
                    "FROM " + ambiguous,
                    "CREATE TABLE days AS FROM " + ambiguous,
                    "COPY (FROM " + ambiguous + ") TO '" + folder.resolve("out.parquet") + "'")) {
                statement.execute(sql);
                assertThat(warnings(statement)).as(sql).hasSize(2).anyMatch(message -> message.contains("dateformat"));
            }
            statement.execute("FROM days");
            assertThat(warnings(statement)).isEmpty();
        }
    }

    @Test
    void preparedStatementsAndViewsWarnToo() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW days AS FROM " + ambiguous);
        }
        for (String source : List.of(ambiguous, "days")) {
            try (PreparedStatement statement = connection.prepareStatement("FROM " + source + " WHERE id = ?")) {
                for (int id = 1; id <= 2; id++) {
                    statement.setInt(1, id);
                    statement.executeQuery().close();
                    assertThat(warnings(statement)).as(source).hasSize(2);
                }
            }
        }
    }

    @Test
    void mixedJsonWarns() throws SQLException, IOException {
        Path file = Files.writeString(folder.resolve("mixed.jsonl"), "{\"price\": 1}\n{\"price\": \"free\"}\n");
        try (Statement statement = connection.createStatement()) {
            statement.execute("FROM '" + file + "'");
            assertThat(warnings(statement)).singleElement().asString().contains("price");
        }
    }

    private static List<String> warnings(Statement statement) throws SQLException {
        List<String> messages = new ArrayList<>();
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            messages.add(warning.getMessage());
        }
        return messages;
    }
}
