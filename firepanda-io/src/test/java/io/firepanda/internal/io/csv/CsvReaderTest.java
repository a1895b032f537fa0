package io.firepanda.internal.io.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.text.TextTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
    private static final String CLEAN = "id,name,due,amount\n1,Zoë,2031-03-15,1250.5\n2,Bo Lind,2031-04-02,7.25\n";

    private static TextTable read(String text) {
        return TextTable.read("csv", text, Map.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;name;due;amount\n1;Zoë;15.03.2031;1.250,50\n2;Bo Lind;02.04.2031;7,25",
                "id\tname\tdue\tamount\r1\tZoë\t03/15/2031\t1,250.50\r\n2\tBo Lind\t4/2/2031\t7.25\n",
                "id|name|due|amount|\n1|Zoë|15 Mar 2031|1250.5|\n2|Bo Lind|2 April 2031|7.25|\n",
                "\uFEFFsep=;\r\nid;name;due;amount\r\n1;Zoë;2031/03/15;1 250,5\r\n2;Bo Lind;2031/04/02;7,25\r\n",
                "\nid,name,due,amount\n,,,\n1,Zoë,2031-03-15,1250.5,,\n  \n2,Bo Lind,2031-04-02,7.25\n,,,\n\n",
                "Invoices\n\nSpring,,,\nid,name,due,amount\n1,Zoë,2031-03-15,1250.5\n2,Bo Lind,2031-04-02,7.25\n",
                "id, name, due, amount\n1, Zoë,\"Mar 15, 2031\", 1250.5\n2, Bo Lind, 2031-04-02, 7.25\n",
                "id, name, due, amount\n1, Zoë, \"Mar 15, 2031\", 1250.5\n2, \"Bo Lind\", 2031-04-02, 7.25\n",
                "\"id\",\"name\",\"due\",\"amount\"\n\"1\",\"Zoë\",\"2031-03-15\",\"1,250.5\"\n2,Bo Lind,2031-04-02,7.25\n"
            })
    void aSavedFormGivesTheCleanFrame(String saved) {
        assertThat(read(saved).shown())
                .isEqualTo(
                        "(id BIGINT, \"name\" VARCHAR, due DATE, amount DOUBLE) (1, Zoë, 2031-03-15, 1250.5) (2, Bo Lind, 2031-04-02, 7.25)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void encodingsAreToldApart(String charset) throws IOException {
        byte[] bytes = CLEAN.getBytes(Charset.forName(charset));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        TextTable table = TextTable.read("csv", packed.toByteArray(), Map.of());
        assertThat(table.shown()).isEqualTo(read(CLEAN).shown());
        assertThat(table.warnings()).hasSize(charset.startsWith("windows") ? 1 : 0);
    }

    @Test
    void damagedUtf8IsNotReadInSilence() {
        byte[] bytes = CLEAN.getBytes(StandardCharsets.UTF_8);
        bytes[bytes.length - 20] = (byte) 0xE9;
        assertThat(TextTable.read("csv", bytes, Map.of()).warnings())
                .singleElement()
                .asString()
                .contains("not UTF-8", "encoding");
        assertThatThrownBy(() -> TextTable.read("csv", bytes, Map.of("encoding", "utf-8")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 3: the text is not valid UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        1 / -9223372036854775808 => BIGINT => =>
        1 / 2.5 / 1e3 / nan => DOUBLE => =>
        0.30000000000000004 / 1.0000000000000001e+300 / 5e-324 => DOUBLE => =>
        1.234 / 5.678 => DOUBLE => =>
        1,234,567 / 12 => BIGINT => =>
        true / FALSE => BOOLEAN => =>
        F / F => VARCHAR => =>
        01234 / 05678 => VARCHAR => =>
        +4912 / +4913 => VARCHAR => =>
        555 123 456 / 555 123 457 => VARCHAR => =>
        89441000301234567891 / 1 => VARCHAR => =>
        10:00 / 1:30:15.5 PM => TIME => =>
        2031-03-15 / 2031-03-15T10:00:00 => TIMESTAMP => =>
        2031-03-15T10:00:00Z / 2031-03-15 10:00+02:00 => TIMESTAMP WITH TIME ZONE => =>
        2031-03-15 10:00:00.123456789 => TIMESTAMP => line 2 => types
        $12.50 / $7 => VARCHAR => line 2 => types
        15/03/31 => VARCHAR => line 2 => dateformat
        9007199254740993 / 0.5 => VARCHAR => line 3 => types
        0.12345678901234567890123 => VARCHAR => line 2 => types
        1e999 => VARCHAR => =>
        1,234 / 5,678 => VARCHAR => line 2 => decimal_separator
        04/07/2031 / 11/02/2031 => VARCHAR => line 2 => dateformat
        15/03/2031 / 03/15/2031 => VARCHAR => line 2 => dateformat
        1 / 2 / #DIV/0! / 4 => VARCHAR => line 4 => nullstr
        1 / 2031-03-15 => VARCHAR => line 3 => types
        """)
    void aColumnGetsTheTypeThatChangesNoValue(String cells, String type, String line, String option) {
        TextTable table = read(Stream.of(cells.split(" / ", -1))
                .map(cell -> "x\t" + cell + "\n")
                .collect(Collectors.joining("", "k\tv\n", "")));
        assertThat(table.schema().field(1).type()).hasToString(type);
        if (line == null) {
            assertThat(table.warnings()).isEmpty();
        } else {
            assertThat(table.warnings()).singleElement().asString().contains("\"v\"", line, option);
        }
    }

    @Test
    void theLastRowCountsAsMuchAsTheFirst() {
        TextTable table = read("w\n" + "3\n".repeat(300_000) + "3.75\n");
        assertThat(table.schema()).hasToString("(w DOUBLE)");
        assertThat(table.column("w")).hasSize(300_001).endsWith(3.75);
    }

    @Test
    void quotesAndNullsKeepTheirMeaning() {
        assertThat(read("a,b\n1,\"\"\n2,\n3,NA\n4,5\" nail\n5,\"x\r\n\"\"y\"\"\"\n")
                        .column("b"))
                .containsExactly("", null, "NA", "5\" nail", "x\r\n\"y\"");
        assertThat(read("a\n1\n\n2\n").column("a")).containsExactly(1L, null, 2L);
    }

    @Test
    void namesAreMadeDistinctOrMadeUp() {
        assertThat(read("a,,a,A, b \n1,2,3,4,5\n").schema().names()).containsExactly("a", "column1", "a_1", "A_2", "b");
        assertThat(read("1,x\n2,y\n").shown()).isEqualTo("(column0 BIGINT, column1 VARCHAR) (1, x) (2, y)");
        assertThat(read(",v\nx,a\ny,b\n").schema().names()).containsExactly("column0", "v");
        assertThat(read("name,2030\nx,5\n").warnings())
                .singleElement()
                .asString()
                .contains("header");
        assertThat(read("").rowCount()).isZero();
    }

    @Test
    void aGuessDiscardsNoRows() {
        assertThat(read("name\nBo\nRuiz, Ana\nCy\n").column("name")).containsExactly("Bo", "Ruiz, Ana", "Cy");
        assertThat(read("v\n1,5\n2,5\n").column("v")).containsExactly(1.5, 2.5);
        assertThat(read("Sales\na,b\n1,2\n").warnings())
                .singleElement()
                .asString()
                .contains("'Sales'", "skip = 1");
    }

    @Test
    void aBrokenRowIsAnErrorWithItsLine() {
        Map.of(
                        "a,b\n\"x\ny\",1\nPAGE BREAK\n2,3\n", "line 4: expected 2 fields but found 1 in 'PAGE BREAK'",
                        "a,b\r\n1,2\r\n1,2,3\r\n", "line 3: expected 2 fields but found 3",
                        "a,b\n1,2\n\"3,4\n5,6\n", "line 3: a quote is never closed",
                        "a,b\n\"x\"y,2\n", "line 2: a quoted field goes on")
                .forEach((text, message) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void quotesAloneDoNotMakeAFileSpaced() {
        assertThat(read("\"a\",\"b\"\n x ,\"y\"\n").column("a")).containsExactly(" x ");
    }

    @Test
    void aSecondHeaderRowPointsToTheOptionSkip() {
        assertThat(read("Who,,What\nname,city,amount\nAl,Oslo,1\nBo,Rome,2\n").warnings())
                .singleElement()
                .asString()
                .contains("line 2", "skip");
    }
}
