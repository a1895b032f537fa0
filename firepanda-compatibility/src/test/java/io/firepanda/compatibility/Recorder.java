package io.firepanda.compatibility;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.compatibility.Recording.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the statements under {@code cases} into a new {@link Recording}. The {@code record} script starts it on a release's jar. */
final class Recorder {
    private static final Path CASES = Path.of("cases");

    private Recorder() {}

    public static void main(String[] arguments) throws IOException {
        Recording recording = new Recording(Files.createDirectories(Path.of(arguments[0])));
        Files.copy(CASES.resolve(Recording.TABLES), recording.folder().resolve(Recording.TABLES));
        try (Firepanda fp = Firepanda.open()) {
            DataFrame self = recording.createTables(fp);
            List<Case> files = new ArrayList<>();
            for (String sql : statements("files.sql", recording)) {
                if (sql.startsWith("COPY")) {
                    fp.execute(sql);
                } else {
                    files.add(new Case(sql, "", Answers.stored(fp.query(sql))));
                }
            }
            recording.write(Recording.FILES, files);

            List<Case> plans = new ArrayList<>();
            for (String sql : statements("plans.sql", recording)) {
                LazyFrame query = self.query(sql);
                plans.add(new Case(sql, query.plan().toJson(), Answers.computed(query)));
            }
            recording.write(Recording.PLANS, plans);
        }
    }

    /** One statement a line, in which {@code $DIR} is the recording's folder. */
    private static List<String> statements(String name, Recording recording) throws IOException {
        return Files.readAllLines(CASES.resolve(name)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("--"))
                .map(line -> line.replace("$DIR", recording.folder().toString()))
                .toList();
    }
}
