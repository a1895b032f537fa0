package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.MemoryLimitException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Results that are larger than a batch, from a driver that holds none of them. */
class ResultSetStreamingTest {
    private static final int LIMIT = 16_000_000;

    private final Firepanda fp = Firepanda.builder().memoryLimit(LIMIT).open();
    private int row;

    @AfterEach
    void close() {
        fp.close();
    }

    /** One column {@code c} that declares no digits. */
    private ResultSet rows(int sqlType, int count, IntFunction<Object> values) {
        row = -1;
        ResultSetMetaData metadata =
                proxy(ResultSetMetaData.class, (self, method, arguments) -> switch (method.getName()) {
                    case "getColumnCount" -> 1;
                    case "getColumnLabel" -> "c";
                    case "getColumnType" -> sqlType;
                    default -> 0;
                });
        return proxy(ResultSet.class, (self, method, arguments) -> switch (method.getName()) {
            case "getMetaData" -> metadata;
            case "next" -> ++row < count;
            case "wasNull" -> false;
            default -> values.apply(row);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void assertReadAsAWhole(int sqlType, int count, IntFunction<Object> values, String type) {
        try (DataFrame read = fp.fromResultSet(rows(sqlType, count, values));
                DataFrame whole = fp.newFrame()
                        .column("c", IntStream.range(0, count).mapToObj(values).toList())
                        .build()) {
            assertThat(read.schema().field(0).type()).hasToString(type);
            FrameComparison.exact().assertEqual(whole, read);
        }
        assertThat(fp.memoryInUse()).isZero();
    }

    @Test
    void anEndlessResultStopsAtTheMemoryLimit() {
        for (int width : List.of(50, 100_000)) {
            assertThatThrownBy(() -> fp.fromResultSet(
                            rows(Types.VARCHAR, Integer.MAX_VALUE, index -> index + "x".repeat(width))))
                    .isInstanceOf(MemoryLimitException.class)
                    .hasMessageContaining("memory_limit");
            assertThat((long) row * width).isLessThan(2L * LIMIT);
            assertThat(fp.memoryInUse()).isZero();
        }
    }

    @Test
    void laterRowsWidenThoseThatAreStored() {
        assertReadAsAWhole(Types.NUMERIC, 130_000, index -> BigDecimal.valueOf(index, index / 50_000), "DECIMAL(18,2)");
        assertReadAsAWhole(
                Types.NUMERIC, 5000, index -> new BigDecimal(index < 4999 ? "0.5" : "1e20"), "DECIMAL(38,1)");
        assertReadAsAWhole(
                Types.OTHER,
                9000,
                index -> index < 3000 ? null : index < 6000 ? (Object) index : (Object) (long) index,
                "BIGINT");
        assertReadAsAWhole(Types.ARRAY, 4096, index -> index < 3000 ? List.of() : List.of("a"), "VARCHAR[]");
        assertThat(fp.fromResultSet(rows(Types.NUMERIC, 0, index -> null)).schema())
                .hasToString("(c DECIMAL(18,0))");
    }

    @Test
    void aLateValueThatFitsNoCommonTypeNamesItsColumnAndLeavesNothing() {
        for (Object late : List.of("text", new BigDecimal("1e-20"))) {
            assertThatThrownBy(() -> fp.fromResultSet(
                            rows(Types.OTHER, 4097, index -> index < 4096 ? new BigDecimal("1e30") : late)))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("\"c\"");
            assertThat(fp.memoryInUse()).isZero();
        }
    }
}
