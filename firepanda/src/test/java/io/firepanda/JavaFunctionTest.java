package io.firepanda;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JavaFunctionTest {
    record Name(String first, String last) {}

    private final Firepanda fp = Firepanda.builder().threads(2).open();

    @AfterEach
    void close() {
        fp.close();
    }

    private String values(String sql) {
        return fp.query(sql).collect().rows().toList().toString();
    }

    @Test
    void bothDoorsCallItAndGiveOnePlan() {
        fp.registerFunction("Bits", JavaFunction.ofLong(Long::bitCount));
        LazyFrame frame =
                fp.range(0, 1 << 18).select(call("bits", col("range")).sum().as("n"));
        assertThat(frame.collect().toList(long.class)).containsExactly(18L << 17);
        assertThat(frame.plan())
                .isEqualTo(fp.query("SELECT sum(BITS(range)) AS n FROM range(0, 262144, 1)")
                        .plan());
        assertThat(frame.explain()).contains("java.bits(range)");
    }

    @Test
    void argumentsConvertAndNullsNeverReachTheCode() {
        fp.registerFunction("hyp", JavaFunction.ofDoubles(Math::hypot));
        fp.registerFunction("quotient", JavaFunction.ofInts(Math::floorDiv));
        fp.registerFunction(
                "split_name",
                JavaFunction.of(
                        String.class,
                        Name.class,
                        text -> text.contains(" ") ? new Name(text.split(" ", -1)[0], text.split(" ", -1)[1]) : null));
        fp.registerFunction("next_day", JavaFunction.of(LocalDate.class, DayOfWeek.class, long.class, (day, wanted) ->
                (long) Math.floorMod(wanted.getValue() - day.getDayOfWeek().getValue(), 7)));
        fp.registerFunction(
                "cents",
                JavaFunction.of(
                        List.of(DataType.BIGINT),
                        DataType.decimal(9, 2),
                        arguments -> BigDecimal.valueOf((Long) arguments.get(0), 2)));
        assertThat(values("SELECT hyp(3, n), quotient(-7, n), cents(n) FROM (VALUES (4), (NULL)) v(n)"))
                .isEqualTo("[[5.0, -2, 0.04], [null, null, null]]");
        assertThat(values("SELECT split_name(s).last FROM (VALUES ('Ada King'), ('Ada'), (NULL)) v(s)"))
                .isEqualTo("[[King], [null], [null]]");
        assertThat(values("SELECT next_day('2026-01-01', 'MONDAY'), hyp(NULL, 1)"))
                .isEqualTo("[[4, null]]");
        assertThatThrownBy(() -> fp.query("SELECT quotient(1.5, 2)"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("quotient");
        assertThatThrownBy(() -> values("SELECT cents(12345678901)"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"cents\"");
        assertThatThrownBy(() -> JavaFunction.of(String.class, BigDecimal.class, BigDecimal::new))
                .isInstanceOf(BindingException.class);
    }

    @Test
    void anExceptionIsADataErrorThatNoPassBringsForward() {
        fp.registerFunction("inverse", JavaFunction.ofLong(n -> 12 / n));
        fp.execute("CREATE TABLE t AS FROM range(300000) r(n); CREATE TABLE wanted AS FROM range(1, 4) r(n)");
        assertThatThrownBy(() -> values("SELECT sum(inverse(n)) FROM t"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"inverse\"")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(
                        values(
                                "SELECT count(*) FROM t WHERE length(n::VARCHAR || 'x') < 3 AND n::VARCHAR <> '0' AND inverse(n) > 3"))
                .isEqualTo("[[3]]");
        assertThat(
                        values(
                                "SELECT count(*) FROM t JOIN wanted ON t.n::VARCHAR = wanted.n::VARCHAR WHERE inverse(t.n) > 4"))
                .isEqualTo("[[2]]");
        assertThat(values("SELECT CASE WHEN n > 0 THEN inverse(n) END, try(inverse(n)) FROM t LIMIT 2"))
                .isEqualTo("[[null, null], [12, 12]]");
        assertThat(values("SELECT inverse(0) FROM t WHERE n < 0")).isEqualTo("[]");
    }

    @Test
    void aNameBelongsToOneInstanceAndCanBeRebound() {
        fp.registerFunction("f", JavaFunction.ofInt(n -> n + 1));
        LazyFrame query = fp.query("SELECT f(1)");
        fp.registerFunction("f", JavaFunction.ofInt(n -> n + 2));
        assertThat(query.collect().toList(int.class)).containsExactly(3);
        try (Firepanda other = Firepanda.open()) {
            assertThatThrownBy(() -> other.query("SELECT f(1)")).isInstanceOf(BindingException.class);
        }
        assertThatThrownBy(() -> fp.range(0, 1).select(call("java.f", 1))).isInstanceOf(BindingException.class);
        for (String taken : List.of("SUM", "abs", "coalesce", "uuid")) {
            assertThatThrownBy(() -> fp.registerFunction(taken, JavaFunction.ofInt(n -> n)))
                    .hasMessageContaining("built-in");
        }
    }

    @Test
    void aPlanThatCallsOneIsNotStored() {
        fp.registerFunction("twice", JavaFunction.ofLong(n -> 2 * n));
        assertThatThrownBy(fp.query("FROM range(3) WHERE twice(range) > 1").plan()::toJson)
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("\"twice\"");
        String json =
                fp.query("SELECT abs(range) AS a FROM range(3)").plan().toJson().replace("\"abs\"", "\"java.twice\"");
        assertThatThrownBy(() -> fp.planFromJson(json))
                .isInstanceOf(FirepandaException.class)
                .hasMessageContaining("twice");
        String nested = fp.query("SELECT len([range]) AS a FROM range(3)")
                .plan()
                .toJson()
                .replace("\"list_value\"", "\"java.twice\"");
        assertThatThrownBy(() -> fp.planFromJson(nested))
                .isInstanceOf(FirepandaException.class)
                .hasMessageContaining("twice");
    }
}
