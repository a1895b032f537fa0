package io.firepanda.compatibility;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folder of what one release wrote. Beside the data files, {@code tables.sql} makes the tables that the plans read, and
 * {@code files.txt} and {@code plans.txt} hold cases, with a blank line between them.
 */
record Recording(Path folder) {
    static final String TABLES = "tables.sql";
    static final String FILES = "files.txt";
    static final String PLANS = "plans.txt";

    private static final String RULE = "----";

    /** A line of SQL, the lines of its plan's JSON if it has one, a rule, and the release's answer. */
    record Case(String sql, String plan, List<String> answer) {
        static Case parse(String text) {
            List<String> lines = text.lines().toList();
            int rule = lines.indexOf(RULE);
            return new Case(
                    lines.get(0), String.join("\n", lines.subList(1, rule)), lines.subList(rule + 1, lines.size()));
        }

        String text() {
            return (sql + "\n" + plan).strip() + "\n" + RULE + "\n" + String.join("\n", answer) + "\n";
        }

        @Override
        public String toString() {
            return sql;
        }
    }

    static List<Recording> all() throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("releases"))) {
            return entries.filter(Files::isDirectory)
                    .sorted()
                    .map(Recording::new)
                    .toList();
        }
    }

    /** Makes the named tables, and gives the frame without a name that the cases call {@code self}. */
    DataFrame createTables(Firepanda fp) throws IOException {
        fp.execute(Files.readString(folder.resolve(TABLES)));
        return fp.range(0, 3).collect();
    }

    List<Case> read(String name) throws IOException {
        return Stream.of(Files.readString(folder.resolve(name)).split("\n\n"))
                .map(Case::parse)
                .toList();
    }

    void write(String name, List<Case> cases) throws IOException {
        Files.writeString(
                folder.resolve(name),
                String.join("\n", cases.stream().map(Case::text).toList()));
    }
}
