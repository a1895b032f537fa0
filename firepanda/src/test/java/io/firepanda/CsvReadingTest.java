package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static io.firepanda.FileTesting.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private static final String CLEAN = "id,name,due,amount\n1,Zoë,2031-03-15,1250.5\n2,Bo Lind,2031-04-02,7.25\n";
    private static final CsvOptions OPTIONS = CsvOptions.defaults();

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private DataFrame read(String text) {
        return fp.readCsv(stream(text));
    }

    private String read(String text, CsvOptions options) {
        return shown(fp.readCsv(stream(text), options));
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
        assertThat(shown(read(saved)))
                .isEqualTo(
                        "(id BIGINT, \"name\" VARCHAR, due DATE, amount DOUBLE) (1, Zoë, 2031-03-15, 1250.5) (2, Bo Lind, 2031-04-02, 7.25)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void encodingsAreToldApart(String charset) throws IOException {
        byte[] bytes = CLEAN.getBytes(Charset.forName(charset));
        DataFrame frame = fp.readCsv(new ByteArrayInputStream(FileTesting.gzip(bytes)));
        assertThat(shown(frame)).isEqualTo(shown(read(CLEAN)));
        assertThat(frame.warnings()).hasSize(charset.startsWith("windows") ? 1 : 0);
    }

    @Test
    void damagedUtf8IsNotTakenForAnotherEncoding() {
        byte[] bytes = CLEAN.getBytes(StandardCharsets.UTF_8);
        bytes[bytes.length - 20] = (byte) 0xE9;
        assertThatThrownBy(() -> fp.readCsv(new ByteArrayInputStream(bytes)))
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
        2031-03-15 10:00:00.123456789 => VARCHAR => line 2 => types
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
        DataFrame frame = read(Stream.of(cells.split(" / ", -1))
                .map(cell -> "x\t" + cell + "\n")
                .collect(Collectors.joining("", "k\tv\n", "")));
        assertThat(frame.schema().field(1).type()).hasToString(type);
        if (line == null) {
            assertThat(frame.warnings()).isEmpty();
        } else {
            assertThat(frame.warnings()).singleElement().asString().contains("\"v\"", line, option);
        }
    }

    @Test
    void theLastRowCountsAsMuchAsTheFirst() {
        DataFrame frame = fp.readCsv(stream("w\n" + "3\n".repeat(300_000) + "3.75\n"));
        assertThat(shown(frame.query("SELECT count(*) AS n, max(w) AS w FROM self")))
                .isEqualTo("(n BIGINT, w DOUBLE) (300001, 3.75)");
    }

    @Test
    void quotesAndNullsKeepTheirMeaning() {
        assertThat(read("a,b\n1,\"\"\n2,\n3,NA\n4,5\" nail\n5,\"x\r\n\"\"y\"\"\"\n")
                        .column("b")
                        .toList(String.class))
                .containsExactly("", null, "NA", "5\" nail", "x\r\n\"y\"");
        assertThat(read("a\n1\n\n2\n").column("a").toList(Long.class)).containsExactly(1L, null, 2L);
    }

    @Test
    void namesAreMadeDistinctOrMadeUp() {
        assertThat(read("a,,a,A, b \n1,2,3,4,5\n").schema().names()).containsExactly("a", "column1", "a_1", "A_2", "b");
        assertThat(shown(read("1,x\n2,y\n"))).isEqualTo("(column0 BIGINT, column1 VARCHAR) (1, x) (2, y)");
        assertThat(read(",v\nx,a\ny,b\n").schema().names()).containsExactly("column0", "v");
        assertThat(read("name,2030\nx,5\n").warnings())
                .singleElement()
                .asString()
                .contains("header");
        assertThat(read("").rowCount()).isZero();
    }

    @Test
    void aGuessDiscardsNoRows() {
        assertThat(read("name\nBo\nRuiz, Ana\nCy\n").column("name").toList(String.class))
                .containsExactly("Bo", "Ruiz, Ana", "Cy");
        assertThat(read("v\n1,5\n2,5\n").column("v").toList(Double.class)).containsExactly(1.5, 2.5);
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
    void brokenRowsCanBeKeptApartOrDropped() {
        String text = "a,b\n1,2\n\"x\"\"\",4,5\n6,7\n";
        DataFrame kept = fp.readCsv(stream(text), OPTIONS.rejectsColumn("bad"));
        assertThat(kept.column("bad").toList(String.class)).containsExactly(null, "\"x\"\"\",4,5", null);
        assertThat(kept.column("a").toList(Long.class)).containsExactly(1L, null, 6L);
        DataFrame dropped = fp.readCsv(stream(text), OPTIONS.option("ignore_errors", "true"));
        assertThat(dropped.rowCount()).isEqualTo(2);
        assertThatThrownBy(() -> read("a,b\n1,\"x\n2,y\n3,\"z\"\n", OPTIONS.option("ignore_errors", "true")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 2");
        assertThat(dropped.warnings()).anyMatch(warning -> warning.contains("line 3"));
    }

    @Test
    void optionsSettleEveryGuess() {
        assertThat(read(
                        "d;n\n04/07/2031;1.234\n-;-\n",
                        OPTIONS.dateFormat("%d/%m/%Y").decimalSeparator(',').nullText("-")))
                .isEqualTo("(d DATE, n BIGINT) (2031-07-04, 1234) (NULL, NULL)");
        assertThat(read(
                        "x:y:z\n1:'a\\'b'\n",
                        OPTIONS.skipLines(1)
                                .header(false)
                                .delimiter(':')
                                .option("quote", "'")
                                .option("escape", "\\")
                                .type("column0", DataType.decimal(4, 2))))
                .isEqualTo("(column0 DECIMAL(4,2), column1 VARCHAR) (1.00, 'a\\'b')");
        assertThat(read(
                        "a,b\n1\n,\n",
                        OPTIONS.option("null_padding", "true")
                                .option("keep_empty_rows", "true")
                                .option("all_varchar", "true")))
                .isEqualTo("(a VARCHAR, b VARCHAR) (1, NULL) (NULL, NULL)");
        assertThat(read(
                        "x|1|\n",
                        OPTIONS.schema(
                                Schema.of(new Field("it's", DataType.VARCHAR), new Field("b", DataType.TINYINT)))))
                .isEqualTo("(\"it's\" VARCHAR, b TINYINT) (x, 1)");
    }

    @Test
    void anOptionNamesTypesAsSqlDoes() {
        assertThat(read(
                        "1,2.5,x,[1]\n",
                        OPTIONS.header(false).option("types", "[int2, 'Numeric (4, 2)', 'char(3)', 'int []']")))
                .isEqualTo(
                        "(column0 SMALLINT, column1 DECIMAL(4,2), column2 VARCHAR, column3 INTEGER[]) (1, 2.50, x, [1])");
        for (String type : List.of("UUID", "WORD", "INT INT", "STRUCT(a INT)[]", "NULL")) {
            assertThatThrownBy(() -> read("a\n1\n", OPTIONS.option("types", "{'a': '" + type + "'}")))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageStartingWith("The type " + type + " is not supported in a file's options");
        }
    }

    @Test
    void whatAnOptionCannotDoIsRefused() {
        assertThatThrownBy(() -> read(
                        "a\n31/02/21\n",
                        OPTIONS.header(true).type("a", DataType.DATE).dateFormat("%d/%m/%y")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> read("a\n1\n300\n", OPTIONS.type("a", DataType.TINYINT)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 3: '300' in the column \"a\"");
        assertThatThrownBy(() -> read(CLEAN, OPTIONS.type("nane", DataType.DATE)))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("\"name\"");
        assertThatThrownBy(() -> read(CLEAN, OPTIONS.option("heder", "true")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("heder");
        assertThatThrownBy(() -> read(CLEAN, OPTIONS.option("header", "maybe"))).isInstanceOf(BindingException.class);
    }

    @Test
    void quotesAloneDoNotMakeAFileSpaced() {
        assertThat(fp.readCsv(stream("\"a\",\"b\"\n x ,\"y\"\n"))
                        .query("SELECT a FROM self")
                        .collect()
                        .toList(String.class))
                .containsExactly(" x ");
    }

    @Test
    void aSecondHeaderRowPointsToTheOptionSkip() {
        assertThat(fp.readCsv(stream("Who,,What\nname,city,amount\nAl,Oslo,1\nBo,Rome,2\n"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("line 2", "skip");
    }
}
