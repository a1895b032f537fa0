package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnionByNameTest {
    private final Firepanda fp = Firepanda.builder().threads(2).open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | 5000000000
            1 | 2.5::DOUBLE
            1.5 | 100.125
            1.5 | 12345678901234567890.125
            NULL | 'x'
            DATE '2031-01-01' | NULL
            NULL::INTEGER | DATE '2031-01-01'
            DATE '2031-01-01' | TIMESTAMP '2031-01-01 10:00'
            10 | 'x'::VARCHAR
            {a: 1, b: NULL} | {c: 'x', B: [1], a: 2.5}
            [{a: 1}, NULL] | [{b: 'x'}]
            [] | [1]
            """)
    void columnsMeetAsInAUnion(String first, String second) {
        String expected = shown(fp.query("SELECT " + first + " AS v UNION ALL SELECT " + second));
        for (String format : List.of("parquet", "arrow")) {
            save("1." + format, "SELECT " + first + " AS v");
            save("2." + format, "SELECT " + second + " AS v");
            assertThat(shown(fp.query("FROM read_" + format + "(?, union_by_name = true)", folder + "/*." + format)))
                    .isEqualTo(expected);
        }
    }

    @Test
    void filtersAndOrdersSeeTheWiderType() {
        save("1.parquet", "SELECT (range / 10)::DECIMAL(9,1) AS d, range AS t FROM range(10000)");
        save("2.parquet", "SELECT 0.125 AS d, 'x' AS t");
        assertThatThrownBy(() -> fp.scanParquet(folder))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("union_by_name");
        LazyFrame all = union();
        assertThat(all.query("SELECT t FROM self WHERE d BETWEEN 500.05 AND 500.25 OR d = 0.125")
                        .collect()
                        .toList(String.class))
                .containsExactly("5001", "5002", "x");
        assertThat(all.query("SELECT t FROM self WHERE d = 999.9").collect().toList(String.class))
                .containsExactly("9999");
        assertThat(all.query("SELECT t FROM self WHERE t > '9998' ORDER BY d DESC LIMIT 2")
                        .collect()
                        .toList(String.class))
                .containsExactly("9999", "x");
    }

    @Test
    void whatCannotBeWidenedIsAnErrorThatNamesTheFile() {
        save("1.parquet", "SELECT 1 AS v");
        save("2.parquet", "SELECT DATE '2031-01-01' AS v");
        assertThatThrownBy(() -> union().collect())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("1.parquet");
        save("1.parquet", "SELECT [{a: 1::DECIMAL(38,0)}] AS v");
        save("2.parquet", "SELECT [{a: 0.25}] AS v");
        assertThatThrownBy(this::union).isInstanceOf(DataException.class).hasMessageContaining("digits of both");
    }

    private LazyFrame union() {
        return fp.scanParquet(folder, ParquetOptions.defaults().unionByName(true));
    }

    private void save(String name, String query) {
        fp.execute("COPY (" + query + ") TO '" + folder.resolve(name) + "'");
    }
}
