package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.DataException;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class TextFilePropertiesTest {
    private static final List<String> PIECES = List.of(
            "a", "é", "😀", ",", ";", "\t", "|", "\"", "\"\"", "'", "\\", "\n", "\r", "\r\n", " ", "1", "NULL", "[",
            "}", ":");

    private Firepanda fp;
    private Path file;

    @BeforeProperty
    void open() throws IOException {
        fp = Firepanda.builder().threads(3).open();
        file = Files.createTempFile("firepanda", ".txt");
    }

    @AfterProperty
    void close() throws IOException {
        fp.close();
        Files.delete(file);
    }

    private static String text(Random random) {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    /** A row with values whose types cannot be mistaken, one of only NULLs, and random ones. */
    private DataFrame frame(long seed) {
        Random random = new Random(seed);
        List<Long> longs = new ArrayList<>(Arrays.asList(1L, null));
        List<Double> doubles = new ArrayList<>(Arrays.asList(0.5, null));
        List<String> texts = new ArrayList<>(Arrays.asList("text", null));
        for (int row = random.nextInt(30); row > 0; row--) {
            longs.add(random.nextInt(5) == 0 ? null : random.nextLong() >> random.nextInt(64));
            doubles.add(
                    random.nextBoolean()
                            ? Double.longBitsToDouble(random.nextLong())
                            : random.nextInt(100_000) / 100.0);
            texts.add(random.nextInt(5) == 0 ? null : text(random));
        }
        return fp.values(
                        List.of("n", "x", "s"),
                        IntStream.range(0, longs.size())
                                .mapToObj(
                                        row -> Arrays.<Object>asList(longs.get(row), doubles.get(row), texts.get(row)))
                                .toList())
                .query("""
                        SELECT s, n::BIGINT AS n, x::DOUBLE AS x, n % 2 = 0 AS b, DATE '2000-01-01' + (n % 9999)::INT AS d,
                            make_timestamp(n % 999999999999999) AS ts, ts::TIME AS t, ts::TIMESTAMPTZ AS tz FROM self""")
                .collect();
    }

    private LazyFrame read(String format, int blockBytes) {
        return fp.query("FROM read_" + format + "(?, buffer_size = ?)", file.toString(), blockBytes);
    }

    @Property(tries = 40, seed = "1")
    void csvReadsBackWhereverABlockEnds(@ForAll long seed, @ForAll @IntRange(min = 1, max = 400) int blockBytes) {
        DataFrame frame = frame(seed);
        frame.writeCsv(file);
        assertThat(shown(read("csv", blockBytes))).isEqualTo(shown(frame));
    }

    @Property(tries = 20, seed = "2")
    void csvReadsBackEveryTypeUnderItsSchema(@ForAll long seed) {
        LazyFrame frame = frame(seed).query("""
                SELECT *, (n % 100)::TINYINT AS i1, n::HUGEINT * n AS i16, (n % 99999)::DECIMAL(9,0) * 0.01 AS d9, n * 0.001 AS d38,
                    (n / 7)::FLOAT AS f, encode(s) AS bytes, to_days((n % 99)::INT) AS span, [s, s] AS texts FROM self""");
        frame.writeCsv(file);
        assertThat(shown(fp.scanCsv(file, CsvOptions.defaults().schema(frame.schema()))))
                .isEqualTo(shown(frame));
    }

    @Property(tries = 40, seed = "3")
    void jsonReadsBackWhereverABlockEnds(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 900) int blockBytes, @ForAll boolean asArray)
            throws IOException {
        LazyFrame frame = frame(seed).query("SELECT *, [{'s': s, 'l': [n, n]}, NULL] AS deep FROM self");
        frame.writeJson(file);
        if (asArray) {
            Files.writeString(file, "[" + String.join(",\n", Files.readAllLines(file)) + "]");
        }
        assertThat(shown(read("json", blockBytes))).isEqualTo(shown(frame));
    }

    @Property(tries = 200, seed = "6")
    void aGuessedNumberIsTheNumberWritten(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String cell = random.ints(1 + random.nextInt(11), 0, 14)
                .mapToObj(pick -> "0123456789..-/".substring(pick, pick + 1))
                .collect(Collectors.joining());
        Files.writeString(file, "v,w\n" + cell + ",1\n");
        DataFrame frame = fp.readCsv(file, CsvOptions.defaults().header(true).decimalSeparator('.'));
        // A ledger puts the minus after the decimals.
        String signed = cell.replaceFirst("^(\\d*\\.\\d+)-$", "-$1");
        if (signed.matches("-?((0|[1-9]\\d*)(\\.\\d+)?|\\.\\d+)")) {
            assertThat(frame.schema().field(0).type())
                    .isEqualTo(cell.contains(".") ? DataType.DOUBLE : DataType.BIGINT);
            assertThat(frame.query("SELECT v::DOUBLE = ? FROM self", Double.parseDouble(signed))
                            .collect()
                            .toList(Boolean.class))
                    .containsExactly(true);
        } else {
            assertThat(frame.schema().field(0).type().isNumeric()).isFalse();
        }
    }

    @Property(tries = 300, seed = "4")
    void anyTextGivesTheSameWhereverABlockEnds(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 20) int blockBytes, @ForAll boolean trims)
            throws IOException {
        Random random = new Random(seed);
        Files.writeString(
                file,
                Stream.generate(() -> text(random) + "," + text(random))
                        .limit(6)
                        .collect(Collectors.joining("\n", "a,b\n", "")));
        CsvOptions options = CsvOptions.defaults().rejectsColumn("bad").option("trim", String.valueOf(trims));
        assertThat(outcome(() -> fp.scanCsv(file, options.option("buffer_size", String.valueOf(blockBytes)))))
                .isEqualTo(outcome(() -> fp.scanCsv(file, options)));
    }

    @Property(tries = 300, seed = "5")
    void mutatedBytesGiveAResultOrATypedError(@ForAll long seed, @ForAll boolean isJson) throws IOException {
        Random random = new Random(seed);
        String text = isJson
                ? "{\"a\":1,\"b\":[{\"c\":\"é\\n\"}],\"d\":\"2031-03-15\"}\n{\"a\":2.5e3,\"b\":[]}\n"
                : "a;b;d\n1.000,5;\"é\"\"\";15 Mar 2031\n2;x;2031-03-15 10:00\n";
        byte[] bytes = text.getBytes(random.nextInt(6) == 0 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        bytes = random.nextInt(6) == 0 ? FileTesting.gzip(bytes) : bytes;
        for (int edit = random.nextInt(4); edit > 0; edit--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
        }
        Files.write(file, random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
        assertThat(outcome(() -> read(isJson ? "json" : "csv", 1 + random.nextInt(100))))
                .matches("(?s)\\(.*|Cannot read .*");
    }

    private static String outcome(Supplier<LazyFrame> read) {
        try {
            return shown(read.get());
        } catch (DataException e) {
            return e.getMessage();
        }
    }
}
