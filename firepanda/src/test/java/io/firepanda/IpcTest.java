package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.sql.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that pyarrow and Polars wrote come from {@code arrow/generate.py} in the test resources. */
class IpcTest {
    private static final String LONG = "'longer than a view holds é'";

    private final Firepanda fp = Firepanda.open();

    @TempDir
    private Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void readsAndWidensTheTypesOfPyarrow() throws IOException {
        assertReads(
                "types.arrow",
                "FROM stored",
                "VALUES (255::SMALLINT, 18446744073709551615::HUGEINT, -1.5::FLOAT, -1.25::DECIMAL(5,2), -1.25::DECIMAL(10,2),"
                        + " DATE '1969-12-31', TIME '01:01:01', TIMESTAMPTZ '1970-01-01 00:00:00.000001+00', INTERVAL '-1500 milliseconds',"
                        + " INTERVAL '1 month -2 days 3 microseconds', " + LONG + ", " + LONG
                        + ", 'ab'::BLOB, 'x', [1, NULL], [{'key': 'k', 'value': [true]}]),"
                        + " (" + "NULL, ".repeat(11) + "'short', NULL, NULL, NULL, NULL)");
    }

    @Test
    void aStreamsDictionaryMayGrowAndBeReplaced() throws IOException {
        assertReads(
                "dictionaries.arrows",
                "SELECT word, count(*)::INTEGER FROM stored GROUP BY word",
                "VALUES ('a', 60000), ('b', 20000), ('c', 20000), (NULL, 20000)");
    }

    @Test
    void readsTheViewsAndCategoriesOfPolars() throws IOException {
        assertReads("polars.arrow", "FROM stored", "VALUES (" + LONG + ", 'b', ['p']), (NULL, 'a', [])");
    }

    @Test
    void damagedFilesGiveRowsOrATypedError() throws IOException {
        Random random = new Random(1);
        for (String name : List.of("types.arrow", "dictionaries.arrows", "polars.arrow")) {
            for (int attempt = 0; attempt < 150; attempt++) {
                byte[] bytes = resource(name);
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                try (DataFrame frame = fp.readIpc(Files.write(folder.resolve(name), bytes))) {
                    assertThat(frame.schema().size()).isPositive();
                } catch (DataException | UnsupportedFeatureException | LimitExceededException e) {
                    assertThat(e.getMessage()).containsAnyOf(name, "Arrow");
                }
            }
        }
    }

    @Test
    void aLargeFrameIsWrittenInSeveralBatches() {
        Path file = folder.resolve("large.arrow");
        assertThat(fp.query("SELECT i, 'n' || i AS s FROM range(300000) t(i)").writeIpc(file))
                .isEqualTo(300_000);
        assertThat(Reply.of(fp, "SELECT count(DISTINCT i), bool_and(s = 'n' || i) FROM '" + file + "'"))
                .isEqualTo(Reply.of(fp, "SELECT 300000::BIGINT, true"));
    }

    @Test
    void writesHugeintAsDecimalAndRefusesWhatThatCannotHold() {
        Path file = folder.resolve("sums.arrow");
        String sums =
                "SELECT [sum(i), NULL, -99999999999999999999999999999999999999::HUGEINT] AS total FROM range(9) t(i)";
        fp.query(sums).writeIpc(file);
        assertThat(Reply.of(fp, "FROM '" + file + "'"))
                .isEqualTo(Reply.of(fp, "SELECT total::DECIMAL(38,0)[] AS total FROM (" + sums + ")"));
        assertThatThrownBy(() -> fp.query("SELECT [100000000000000000000000000000000000000::HUGEINT] AS total")
                        .writeIpc(file))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("HUGEINT", "total");
    }

    @Test
    void theNamePicksTheStreamFormatUnlessTheOptionDoes() throws IOException {
        Path file = folder.resolve("one.arrows");
        fp.query("SELECT 1").writeIpc(file);
        assertThat(Files.readAllBytes(file)).startsWith(-1, -1, -1, -1);
        assertThat(fp.readIpc(file).rowCount()).isEqualTo(1);
        fp.execute("COPY (SELECT 1) TO '" + file + "' (stream false)");
        assertThat(Files.readAllBytes(file)).startsWith("ARROW1".getBytes(StandardCharsets.US_ASCII));
        assertThat(fp.readIpc(file).rowCount()).isEqualTo(1);
    }

    private void assertReads(String name, String query, String expected) throws IOException {
        fp.register("stored", fp.readIpc(Files.write(folder.resolve(name), resource(name))));
        assertThat(Reply.of(fp, query)).isEqualTo(Reply.of(fp, expected));
        assertThat(Reply.of(fp, expected).lines()).hasSizeGreaterThan(1);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = IpcTest.class.getResourceAsStream("/arrow/" + name)) {
            return in.readAllBytes();
        }
    }
}
