package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.errors.DataException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the optimizer off a join skips no row, so that no order of its inputs can raise an error that this run hides. */
class UnoptimizedErrorsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n FROM parsed JOIN wanted USING (id)",
                "SELECT n FROM wanted JOIN parsed USING (id)",
                "SELECT n FROM parsed SEMI JOIN wanted USING (id)",
                "SELECT n FROM parsed RIGHT JOIN wanted USING (id)",
                "SELECT n FROM parsed JOIN nobody USING (id)",
                "SELECT n FROM nobody JOIN parsed USING (id)",
                "SELECT n FROM parsed, nobody"
            })
    void aRowThatMatchesNothingStillRaises(String sql) {
        try (Firepanda instance = Firepanda.builder().disablePasses("all").open()) {
            instance.execute("CREATE TABLE reading AS FROM (VALUES (1, '7'), (2, 'none'), (3, '-4')) v(id, raw)");
            instance.execute("CREATE VIEW parsed AS SELECT id, raw::INTEGER AS n FROM reading");
            instance.execute("CREATE TABLE wanted AS FROM (VALUES (1), (3)) v(id)");
            instance.execute("CREATE TABLE nobody (id INTEGER)");

            assertThatThrownBy(() -> instance.query(sql).collect())
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("'none'");
        }
    }
}
