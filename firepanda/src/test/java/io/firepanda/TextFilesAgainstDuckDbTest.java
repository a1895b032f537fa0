package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesAgainstDuckDbTest {
    private static final String ROWS = """
            SELECT range AS n, (range - 50) / 7 AS x, range % 2 = 0 AS b, DATE '2031-03-15' + range::INT AS d,
                TIMESTAMP '2031-03-15 10:00:00.25' + to_hours(range) AS ts, ts::TIME AS t,
                CASE WHEN range % 5 > 0 THEN 'a, "é"; ' || chr(10) || range END AS s
            FROM range(100)""";

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "jsonl"})
    void eachReadsWhatTheOtherWritesWithTheSameTypes(String extension, @TempDir Path folder) throws SQLException {
        String ours = "'" + folder.resolve("ours." + extension) + "'";
        String theirs = "'" + folder.resolve("theirs." + extension) + "'";
        String summary =
                "SELECT concat_ws(' ', typeof(n), typeof(x), typeof(b), typeof(d), typeof(ts), typeof(t), n, x, b, d, ts, t, s) FROM ";
        try (Firepanda fp = Firepanda.open();
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            fp.execute("COPY (" + ROWS + ") TO " + ours);
            statement.execute("COPY (" + ROWS + ") TO " + theirs);
            List<String> read = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery(summary + ours)) {
                while (rows.next()) {
                    read.add(rows.getString(1));
                }
            }
            assertThat(read)
                    .isEqualTo(fp.query(summary + "(" + ROWS + ")").collect().toList(String.class))
                    .isEqualTo(fp.query(summary + theirs).collect().toList(String.class));
        }
    }
}
