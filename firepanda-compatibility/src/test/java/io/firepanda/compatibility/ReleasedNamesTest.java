package io.firepanda.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses each name that has been released. A release adds to these lists, and nothing is taken from them. */
class ReleasedNamesTest {
    private final Firepanda fp = Firepanda.open();

    @TempDir
    private Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    private List<Object> column(String sql) {
        return fp.query(sql).collect().rows().map(row -> row.get(0)).toList();
    }

    private static void assertConnects(String url, Properties properties) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, properties);
                ResultSet rows = connection.createStatement().executeQuery("SELECT 7")) {
            assertThat(rows.next() && rows.getInt(1) == 7).isTrue();
        }
    }

    private void assertIsASetting(String name, String value) throws SQLException {
        fp.execute("SET " + name + " = '" + value + "'");
        assertThat(column("SELECT 7")).containsExactly(7);
        fp.execute("RESET " + name);
        assertConnects("jdbc:firepanda:?" + name + "=" + value, new Properties());
        Properties properties = new Properties();
        properties.setProperty(name, value);
        assertConnects("jdbc:firepanda:", properties);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            disabled_passes         | all top_n,join_order
            file_access             | true false
            max_temp_directory_size | 0 1GB
            memory_limit            | 900000000 900000000B 900000KB 900MB 1.5GB 1TB 900000KiB 900MiB 1GiB 1TiB
            query_timeout           | 0 900000 900000ms 900s 15min 1h
            temp_directory          | target
            threads                 | 1 1024
            TimeZone                | UTC Europe/Paris
            """)
    void settingsAndTheirValues(String name, String values) throws SQLException {
        for (String value : values.split(" ")) {
            assertIsASetting(name, value);
        }
    }

    @Test
    void theDriverTakesAUserAndAPasswordAndEitherSeparator() throws SQLException {
        assertConnects("jdbc:firepanda:?user=a&password=b;threads=1", new Properties());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "build_side",
                "common_subexpressions",
                "conjunct_order",
                "dependent_keys",
                "distinct_aggregation",
                "eager_aggregation",
                "expression_rewrite",
                "filter_pushdown",
                "join_order",
                "late_materialization",
                "limit_pushdown",
                "outer_join_simplification",
                "predicate_inference",
                "projection_merging",
                "projection_pushdown",
                "shared_subplans",
                "statistics_propagation",
                "top_n"
            })
    void passes(String name) throws SQLException {
        Firepanda.builder().disablePasses(name).open().close();
        assertIsASetting("disabled_passes", name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ANALYZE",
                "(ANALYZE, FORMAT html)",
                "(ESTIMATES)",
                "(UNOPTIMIZED)",
                "(PASSES)",
                "(FORMAT JSON)",
                "(UNOPTIMIZED, FORMAT JSON)"
            })
    void optionsOfExplain(String options) {
        assertThat(fp.query("EXPLAIN " + options + " FROM range(3) WHERE range > 0 + 1")
                        .collect()
                        .rows()
                        .toList()
                        .toString())
                .contains("TableFunction");
    }

    /** A row is written under a name and with options, and read back by the last column, in which {@code %s} is the path. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.csv     |                                             | %s
            a.tsv     |                                             | %s
            a.csv.gz  |                                             | read_csv_auto(%s)
            a.data    | FORMAT csv, compression gzip                | read_csv(%s, compression = 'gzip')
            a.csv     | compression 'none', spreadsheet true        | read_csv(%s, compression = 'none')
            a.csv     | delim ':', quote '~', nullstr 'NA'          | read_csv(%s, delim = ':', quote = '~', nullstr = 'NA')
            a.csv     | sep ':', null 'NA'                          | read_csv(%s, sep = ':', escape = '~', nullstr = ['NA'])
            a.csv     | delimiter ':'                               | read_csv(%s, delimiter = ':', compression = 'auto')
            a.csv     | header false                                | read_csv(%s, header = false, names = ['n'], types = ['BIGINT'])
            a.csv     |                                             | read_csv(%s, skip = 1, auto_detect = false, columns = {'n': 'BIGINT', 's': 'VARCHAR'})
            a.csv     |                                             | read_csv(%s, all_varchar = true, types = {'n': 'BIGINT'})
            a.csv     |                                             | read_csv(%s, trim = true, keep_empty_rows = true, null_padding = true)
            a.csv     |                                             | read_csv(%s, ignore_errors = true, buffer_size = 64, sample_size = 1)
            a.csv     |                                             | read_csv(%s, rejects_column = 'bad', decimal_separator = '.')
            a.csv     |                                             | read_csv(%s, dateformat = '%%d/%%m/%%Y', timestampformat = '%%Y %%H:%%M')
            a.csv     |                                             | read_csv([%s], filename = true, hive_partitioning = false, union_by_name = true)
            a.json    |                                             | %s
            a.jsonl   |                                             | %s
            a.ndjson  |                                             | %s
            a.data    | FORMAT json, compression gzip               | read_json(%s, compression = 'gzip', format = 'newline_delimited')
            a.json    | compression 'none'                          | read_json(%s, columns = {'n': 'BIGINT'}, format = 'unstructured')
            a.json.gz |                                             | read_json_auto(%s, format = 'auto', encoding = 'utf-8')
            a.json    |                                             | read_ndjson(%s, buffer_size = 64, sample_size = 1)
            a.parquet |                                             | %s
            a.data    | FORMAT parquet, row_group_size 1            | read_parquet(%s, binary_as_string = true)
            a.parquet | compression snappy                          | parquet_scan(%s)
            a.parquet | compression zstd                            | read_parquet(%s, filename = true, hive_partitioning = false, union_by_name = true)
            a.parquet | compression gzip                            | %s
            a.parquet | compression lz4                             | %s
            a.parquet | compression lz4_raw                         | %s
            a.parquet | compression uncompressed                    | %s
            a.arrow   |                                             | %s
            a.arrows  | stream true                                 | %s
            a.ipc     |                                             | %s
            a.feather |                                             | %s
            a.data    | FORMAT arrow                                | read_arrow(%s)
            a.data    | FORMAT ipc                                  | read_ipc(%s)
            """)
    void extensionsAndOptionsOfFiles(String name, String writing, String reading) {
        String path = "'" + folder.resolve(name) + "'";
        fp.execute("COPY (SELECT 7::BIGINT AS n, 'x' AS s) TO " + path + (writing == null ? "" : " (" + writing + ")"));
        assertThat(column("SELECT n FROM " + reading.formatted(path))).containsExactly(7L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"utf-8", "utf-16", "utf-16le", "utf-16be", "latin-1", "windows-1252"})
    void encodings(String encoding) throws IOException {
        Path file =
                Files.write(folder.resolve("a.json"), "[{\"s\": \"é\"}]".getBytes(encoding.replace("latin-", "latin")));
        assertThat(column("FROM read_json('" + file + "', format = 'array', encoding = '" + encoding + "')"))
                .containsExactly("é");
        file = Files.write(folder.resolve("a.csv"), "s\né\n".getBytes(encoding.replace("latin-", "latin")));
        assertThat(column("FROM read_csv('" + file + "', header = true, encoding = '" + encoding + "')"))
                .containsExactly("é");
    }
}
