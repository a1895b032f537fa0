package io.firepanda.internal.io.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.zstd.ZstdOutputStream;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.io.text.TextTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as banks, instruments and other programs export them. In the tables, {@code ~} is a line end. */
class ExportsTest {
    private static TextTable read(String format, String text, String options) {
        return TextTable.read(
                format,
                text.replace('~', '\n') + "\n",
                options == null
                        ? Map.of()
                        : Stream.of(options.split(" ", -1))
                                .map(option -> option.split("=", 2))
                                .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1])));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        2031-03-15,7 => => (column0 DATE, column1 BIGINT) (2031-03-15, 7)
        ,0,1~0,5,6~1,7,8 => => (column0 BIGINT, "0" BIGINT, "1" BIGINT) (0, 5, 6) (1, 7, 8)
        k;v~a;+1200,50~b;-3,25 => => (k VARCHAR, v DOUBLE) (a, 1200.5) (b, -3.25)
        k,v~a,(12.50)~b,3.25-~c,−1.5~d,4.00 => => (k VARCHAR, v DOUBLE) (a, -12.5) (b, -3.25) (c, -1.5) (d, 4.0)
        k,v~a,2031-03-15 10:00:00.1234567 => => (k VARCHAR, v TIMESTAMP) (a, '2031-03-15 10:00:00.123456')
        k,v~'a,b',1~'c',2 => => (k VARCHAR, v BIGINT) ('a,b', 1) (c, 2)
        k,v~"a \\"b\\"",1~c,2 => => (k VARCHAR, v BIGINT) ('a "b"', 1) (c, 2)
        `# made, once~# by me~k,v~a,1~b,2` => => (k VARCHAR, v BIGINT) (a, 1) (b, 2)
        k,v~a,1~% gone~b,2 => comment=% => (k VARCHAR, v BIGINT) (a, 1) (b, 2)
        Account;123~Owner;Kim~~k;v;w~a;1;2~b;3;4 => => (k VARCHAR, v BIGINT, w BIGINT) (a, 1, 2) (b, 3, 4)
        k::v~a:b::1 => separator=:: => (k VARCHAR, v BIGINT) ('a:b', 1)
        k§v~a§1 => delim=§ => (k VARCHAR, v BIGINT) (a, 1)
        k,v~a,1~b,x => ignore_errors=true dtypes={'v':'BIGINT'} => (k VARCHAR, v BIGINT) (a, 1)
        First Name,v~a,1 => normalize_names=true => (first_name VARCHAR, v BIGINT) (a, 1)
        """)
    void aCsvExportGivesItsTable(String text, String options, String table) {
        assertThat(read("csv", text, options).shown()).isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        part,n~41E2,1~7E5,2 => line 2 => types
        month,n~11.2031,1~12.2031,2 => line 2 => types
        place,2030,2031~a,1,2~b,3,4 => line 1 => header
        x   y~1   2~30  4 => line 1 => delim
        k,v~a,"~b,"~c,d => line 2 => quote
        """)
    void anAmbiguousFileIsNotReadInSilence(String text, String line, String option) {
        assertThat(read("csv", text, null).warnings())
                .anySatisfy(warning -> assertThat(warning).contains(line, option));
    }

    @Test
    void aNumberAmongJsonStringsAndABrokenLineSpoilNoOtherValue() {
        assertThat(read("json", "{\"a\":\"x\"}~{\"a\":7}", null).column("a")).containsExactly("x", "7");
        TextTable rest = read("json", "{\"a\":1}~{\"a\":~{\"a\":3}", "ignore_errors=true");
        assertThat(rest.column("a")).containsExactly(1L, null, 3L);
        assertThat(rest.warnings()).singleElement().asString().contains("line 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "Shift_JIS", "IBM037", "UTF-32LE"})
    void anyCharsetOfTheJdkCanBeNamed(String name) {
        String word = name.startsWith("IBM") ? "é" : "山";
        assertThat(TextTable.read(
                                "csv",
                                ("k,v\n" + word + ",1\n").getBytes(Charset.forName(name)),
                                Map.of("encoding", name))
                        .column("k"))
                .containsExactly(word);
    }

    private static byte[] packed(String codec, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (codec) {
            case "gzip" -> new GZIPOutputStream(bytes);
            case "bzip2" -> new BZip2CompressorOutputStream(bytes);
            case "zstd" -> new ZstdOutputStream(bytes);
            default -> new ZipOutputStream(bytes);
        }) {
            if (out instanceof ZipOutputStream archive) {
                archive.putNextEntry(new ZipEntry("t.csv"));
            }
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "bzip2", "zstd", "zip"})
    void aPackedFileIsReadWholeOrRefused(String codec) throws IOException {
        byte[] bytes = packed(
                codec,
                IntStream.range(0, 2000).mapToObj(row -> row + ",x\n").collect(Collectors.joining("", "n,s\n", "")));
        assertThat(TextTable.read("csv", bytes, Map.of()).rowCount()).isEqualTo(2000);
        assertThatThrownBy(() -> TextTable.read("csv", Arrays.copyOf(bytes, bytes.length / 2), Map.of()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> TextTable.read("csv", bytes, Map.of("max_unpacked_size", "1000")))
                .isInstanceOf(LimitExceededException.class);
    }

    @Test
    void aDamagedSecondGzipMemberIsAnError() throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.write(packed("gzip", "n,s\n1,a\n"));
        both.write(packed("gzip", "2,b\n"), 0, 6);
        assertThatThrownBy(() -> TextTable.read("csv", both.toByteArray(), Map.of()))
                .isInstanceOf(DataException.class);
    }
}
