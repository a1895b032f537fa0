package io.firepanda.internal.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A resource of statements, each ended by a semicolon at a line's end. A query's first line is {@code -- its name}. */
final class QueryFile {
    private QueryFile() {}

    static List<String> statements(String resource) {
        try (InputStream in = requireNonNull(QueryFile.class.getResourceAsStream(resource), resource)) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split(";\\n"))
                    .map(String::strip)
                    .filter(text -> !text.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void execute(String resource, Engine engine) throws SQLException {
        for (String statement : statements(resource)) {
            engine.execute(statement);
        }
    }

    /** Queries whose answers have one order. */
    static List<Race.Entry> entries(String resource) {
        return statements(resource).stream()
                .map(text -> text.split("\n", 2))
                .map(parts -> new Race.Entry(parts[0].substring("-- ".length()), parts[1], null, null))
                .toList();
    }
}
