package io.firepanda.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One of the files under {@code src/test/resources/sql}. CONTRIBUTING.md has the format. */
record SqlFile(Path path) {
    private static final Path FOLDER = Path.of("src/test/resources/sql");
    private static final String RULE = "----";

    record Case(String sql, Reply expected) {
        @Override
        public String toString() {
            return expected.lines().isEmpty() ? sql : sql + "\n" + RULE + "\n" + String.join("\n", expected.lines());
        }
    }

    static List<SqlFile> all() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.sorted().map(SqlFile::new).toList();
        }
    }

    String name() {
        return path.getFileName().toString();
    }

    boolean isLarge() {
        return name().contains("-large");
    }

    List<Case> cases() throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String block : Files.readString(path).split("\n\n+")) {
            List<String> lines = block.lines().toList();
            int rule = lines.contains(RULE) ? lines.indexOf(RULE) : lines.size();
            cases.add(new Case(
                    String.join("\n", lines.subList(0, rule)),
                    new Reply(lines.subList(Math.min(lines.size(), rule + 1), lines.size()))));
        }
        return cases;
    }
}
