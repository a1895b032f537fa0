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
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The options of the CSV reader, through the public API. Its guesses are tested beside it. */
class CsvOptionsTest {
    private static final String CLEAN = "id,name,due,amount\n1,Zoë,2031-03-15,1250.5\n2,Bo Lind,2031-04-02,7.25\n";
    private static final CsvOptions OPTIONS = CsvOptions.defaults();

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private String read(String text, CsvOptions options) {
        return shown(fp.readCsv(stream(text), options));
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
        for (String type : List.of("BIT", "WORD", "INT INT", "STRUCT(a INT)[]", "NULL")) {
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
}
