package io.firepanda;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.types.DataType;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A failed cast says which value failed, and where it came from. */
class CastErrorsTest {
    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT amount::INT AS other FROM t                                 | 'n/a' to INTEGER, in the column "amount"
            SELECT id FROM t WHERE amount::INT > 1                             | 'n/a' to INTEGER, in the column "amount"
            SELECT sum(amount::INT) FROM t GROUP BY id                         | 'n/a' to INTEGER, in the column "amount"
            SELECT amount::INT FROM (FROM t ORDER BY id DESC LIMIT 1)          | 'n/a' to INTEGER, in the column "amount"
            SELECT id::TINYINT FROM t                                          | '300' to TINYINT, in the column "id"
            SELECT upper(amount)::INT FROM t                                   | 'N/A' to INTEGER, computed from the column "amount"
            SELECT concat(amount, id)::INT FROM t                              | computed from the columns "amount", "id"
            SELECT list_transform([amount], lambda x: upper(x))::INT[] FROM t | computed from the column "amount"
            SELECT 'x'::INT                                                    | 'x' to INTEGER
            """)
    void inSql(String sql, String ending) {
        fp.execute("CREATE TABLE t AS FROM (VALUES (1, '12'), (2, NULL), (300, 'n/a')) v(id, amount)");
        assertThatThrownBy(() -> fp.query(sql).collect())
                .isInstanceOf(DataException.class)
                .hasMessageEndingWith(ending);
    }

    @Test
    void inAVerb() {
        DataFrame frame = fp.newFrame()
                .column("Order Date", List.of("2026-01-05", "soon"))
                .build();
        assertThatThrownBy(() -> frame.cast("Order Date", DataType.DATE))
                .hasMessage("Cannot cast the VARCHAR value 'soon' to DATE, in the column \"Order Date\"");
    }
}
