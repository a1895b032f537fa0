package io.firepanda.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs that are damaged, or that ask for what we lack. */
class OtherLogsTest extends LakeFixture {

    private void edit(String old, String replacement) throws IOException {
        run("CREATE TABLE lake.t AS SELECT 1 AS n, [1] AS l", "CREATE TABLE lake.sound (a INT)");
        assertThat(commitFile("t", 0)).content().contains(old);
        Files.writeString(
                commitFile("t", 0), Files.readString(commitFile("t", 0)).replace(old, replacement));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "minReaderVersion":1 | "minReaderVersion":4 | reader version 4
        "minReaderVersion":1 | "minReaderVersion":3,"readerFeatures":["catalogManaged"] | catalogManaged
        integer | variant | type variant
        {"metaData" | {"other" | no metadata
        {"add":{"path" | {"add":{"place" | lacks a path
        {"add" | {"add | not valid JSON
        "partitionColumns":[] | "partitionColumns":["k"] | partition column
        """)
    void aTableThatCannotBeReadSaysWhyAndHidesNoOther(String old, String replacement, String cause) throws IOException {
        edit(old, replacement);
        assertThatThrownBy(() -> rows("FROM lake.t"))
                .isInstanceOfAny(UnsupportedFeatureException.class, DataException.class)
                .hasMessageContaining(cause);
        assertThat(rows("SELECT table_name FROM duckdb_tables()")).containsExactly("sound");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        "minWriterVersion":2 | "minWriterVersion":8 | writer version 8
        "minWriterVersion":2 | "minWriterVersion":7,"writerFeatures":["rowTracking"] | rowTracking
        "configuration":{} | "configuration":{"delta.appendOnly":"true"} | append-only
        "configuration":{} | "configuration":{"delta.enableChangeDataFeed":"true"} | changeDataFeed
        "configuration":{} | "configuration":{"delta.constraints.c":"n > 0"} | checkConstraints
        metadata\\":{} | metadata\\":{\\"delta.generationExpression\\":\\"1\\"} | generatedColumns
        containsNull\\":true | containsNull\\":false | within a nested column
        """)
    void aTableThatCannotBeChangedSaysWhyAndIsRead(String old, String replacement, String cause) throws IOException {
        edit(old, replacement);
        assertThatThrownBy(() -> run("UPDATE lake.t SET n = 2"))
                .isInstanceOf(FirepandaException.class)
                .hasMessageContaining(cause);
        assertThat(rows("FROM lake.t")).containsExactly("1|[1]");
    }

    @Test
    void aFileWithoutStatisticsIsCountedAndChanged() throws IOException {
        edit("\"stats\"", "\"unknown\"");
        assertThat(rows("SELECT count(*) FROM lake.t WHERE n = 1")).containsExactly("1");
        run("DELETE FROM lake.t");
        assertThat(rows("SELECT count(*) FROM lake.t")).containsExactly("0");
    }

    @Test
    void aFileOfAnotherTypeThanItsTableIsAnError() throws IOException {
        edit("integer", "date");
        assertThatThrownBy(() -> rows("FROM lake.t"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("INTEGER", "DATE");
    }
}
