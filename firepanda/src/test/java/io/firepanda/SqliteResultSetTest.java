package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code fromResultSet} on a database whose columns hold any value, and whose driver types them by the first row. */
class SqliteResultSetTest {
    /** The type and the values of a column that is declared so and filled by this query. */
    private static String read(String declared, String rows) throws SQLException {
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = sqlite.createStatement();
                Firepanda fp = Firepanda.open()) {
            statement.execute("CREATE TABLE t (c " + declared + ")");
            statement.execute("INSERT INTO t " + rows);
            try (ResultSet result = statement.executeQuery("SELECT c FROM t ORDER BY rowid")) {
                DataFrame frame = fp.fromResultSet(result);
                return frame.schema().field(0).type() + " "
                        + frame.rows().map(row -> row.get(0)).toList();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATETIME | ('2024-01-15 12:34:56.789')           | TIMESTAMP [2024-01-15T12:34:56.789]
            DATETIME | (NULL), ('2024-01-15 12:34:56')       | TIMESTAMP [null, 2024-01-15T12:34:56]
            DATETIME | ('2024-01-15'), ('2024-01-15 12:34')  | TIMESTAMP [2024-01-15T00:00, 2024-01-15T12:34]
            DATETIME | ('2024-01-15T12:34:56+02:00')         | TIMESTAMP [2024-01-15T10:34:56]
            TIMESTAMP | (NULL), ('2024-01-15T12:34:56Z')     | TIMESTAMP [null, 2024-01-15T12:34:56]
            DATE     | ('2024-01-15'), ('2024-01-16 00:00')  | DATE [2024-01-15, 2024-01-16]
            DATE     | (NULL), ('2024-01-15')                | DATE [null, 2024-01-15]
            INTEGER  | (1), (NULL), (2)                      | INTEGER [1, null, 2]
            INTEGER  | (1), (5000000000)                     | BIGINT [1, 5000000000]
            INTEGER  | (NULL), (-9223372036854775808)        | BIGINT [null, -9223372036854775808]
            INTEGER  | (5000000000), (1)                     | BIGINT [5000000000, 1]
            SMALLINT | (1), (5000000000)                     | BIGINT [1, 5000000000]
            TINYINT  | (1), (70000)                          | BIGINT [1, 70000]
            BOOLEAN  | (1), (0), ('true'), (NULL)            | BOOLEAN [true, false, true, null]
            REAL     | (1.1), (2), (NULL)                    | DOUBLE [1.1, 2.0, null]
            """)
    void everyValueIsKept(String declared, String rows, String expected) throws SQLException {
        assertThat(read(declared, "VALUES " + rows)).isEqualTo(expected);
    }

    @Test
    void aWideIntegerAfterTheFirstBatchWidensThoseBefore() throws SQLException {
        assertThat(read(
                        "INTEGER",
                        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 5000)"
                                + " SELECT iif(n = 5000, 1 << 40, n) FROM r"))
                .startsWith("BIGINT [1, 2, ")
                .endsWith(", 4999, 1099511627776]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATE     | ('2024-01-15 12:34:56')
            DATETIME | ('2024-01-15'), ('soon')
            INTEGER  | (1), (1.5)
            INTEGER  | (1), ('many')
            REAL     | (1.5), ('n/a')
            BOOLEAN  | (1), ('perhaps')
            """)
    void aValueThatItsColumnsTypeWouldChangeIsRefused(String declared, String rows) {
        assertThatThrownBy(() -> read(declared, "VALUES " + rows))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"c\"");
    }
}
