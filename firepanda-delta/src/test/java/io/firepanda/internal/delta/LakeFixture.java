package io.firepanda.internal.delta;

import io.firepanda.Firepanda;
import io.firepanda.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An instance that has an empty folder attached as {@code lake}. */
abstract class LakeFixture {
    @TempDir
    Path folder;

    Firepanda fp;

    @BeforeEach
    void open() {
        fp = attach(folder);
    }

    @AfterEach
    void close() {
        fp.close();
    }

    static Firepanda attach(Path lake) {
        Firepanda instance = Firepanda.builder().threads(2).open();
        instance.execute("ATTACH '" + lake + "' AS lake (TYPE delta)");
        return instance;
    }

    void run(String... statements) {
        Stream.of(statements).forEach(fp::execute);
    }

    List<String> rows(String query) {
        return rows(fp, query);
    }

    /** Each row as the text of its values, in the order of that text. */
    static List<String> rows(Firepanda instance, String query) {
        try (Stream<Row> rows = instance.query(
                        "SELECT list_transform([*COLUMNS(*)], lambda x: coalesce(x, 'NULL')).array_to_string('|') FROM (SELECT COLUMNS(*)::VARCHAR FROM ("
                                + query + "))")
                .rows()) {
            return rows.map(row -> (String) row.get(0)).sorted().toList();
        }
    }

    String path(String table) {
        return "'" + folder.resolve(table) + "'";
    }

    List<Path> dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().contains("_delta_log"))
                    .sorted()
                    .toList();
        }
    }

    Path commitFile(String table, int version) {
        return folder.resolve(table).resolve("_delta_log").resolve("%020d.json".formatted(version));
    }
}
