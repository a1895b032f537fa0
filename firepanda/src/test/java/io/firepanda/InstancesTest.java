package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.exists;
import static io.firepanda.Exprs.scalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A frame belongs to the instance that made it. */
class InstancesTest {
    private final Firepanda own = Firepanda.builder().fileAccess(false).open();
    private final Firepanda other = Firepanda.open();

    @AfterEach
    void close() {
        own.close();
        other.close();
    }

    @Test
    void noRouteTakesAFrameOfAnotherInstance(@TempDir Path folder) throws IOException {
        own.execute("CREATE TABLE t AS SELECT 1 AS a");
        other.execute("CREATE TABLE t AS SELECT 2 AS a");
        List<LazyFrame> foreign = List.of(
                other.table("t"),
                other.query("FROM t"),
                other.range(0, 1).rename("range", "a"),
                other.values(List.of("a"), List.of(List.of(1))),
                other.scanCsv(FileTesting.write(folder.resolve("a.csv"), "a\n1\n")),
                other.planFromJson(other.table("t").plan().toJson()),
                other.table("t").query("FROM self").aliased(),
                other.table("t").collect().lazy());
        for (LazyFrame frame : foreign) {
            routes(own.table("t"), frame)
                    .forEach((name, route) -> assertThatThrownBy(route, name)
                            .as(name)
                            .isInstanceOf(BindingException.class)
                            .hasMessageContaining("Firepanda"));
        }
        assertThat(own.table("t").concat(own.table("t")).collect().toList(Integer.class))
                .containsExactly(1, 1);
    }

    private Map<String, ThrowingCallable> routes(LazyFrame frame, LazyFrame foreign) {
        Expr value = scalar(foreign);
        Map<String, ThrowingCallable> routes = new LinkedHashMap<>();
        routes.put("concat", () -> frame.concat(foreign));
        routes.put("collected concat", () -> frame.collect().concatByName(foreign));
        routes.put("except", () -> frame.except(foreign));
        routes.put("join", () -> frame.join(foreign, "a"));
        routes.put("join on pairs", () -> frame.join(foreign, JoinSpec.onPair("a", "a")));
        routes.put("join condition", () -> frame.join(frame.aliased(), exists(foreign)));
        routes.put("joinAsOf", () -> frame.joinAsOf(foreign, "a"));
        routes.put("crossJoin", () -> frame.crossJoin(foreign));
        routes.put("positionalJoin", () -> frame.positionalJoin(foreign));
        routes.put("lateralJoin", () -> frame.lateralJoin(foreign, JoinType.INNER));
        routes.put("isIn", () -> frame.filter(col("a").isIn(foreign)));
        routes.put("col", () -> frame.filter(col("a").eq(foreign.col("a"))));
        routes.put("withColumns", () -> frame.withColumns(value));
        routes.put("fillNull", () -> frame.fillNull(value, "a"));
        routes.put("sort", () -> frame.sort(value.desc()));
        routes.put("distinctOn", () -> frame.distinctOn(List.of("a"), value));
        routes.put(
                "window", () -> frame.select(col("a").sum().over(Exprs.window().partitionBy(value))));
        routes.put("lambda", () -> frame.select(Exprs.lit(List.of(1)).list().filter(item -> item.eq(value))));
        routes.put("group key", () -> frame.groupBy(value).agg(Exprs.count()));
        routes.put("aggregate", () -> frame.groupBy("a").agg(Exprs.count().filter(exists(foreign))));
        routes.put("pivot value", () -> frame.groupBy("a").pivot("a", List.of(value), Exprs.count()));
        routes.put("recurse", () -> frame.recurse(round -> foreign));
        routes.put("values", () -> own.values(List.of("a"), List.of(List.of(value))));
        routes.put("register", () -> own.register("u", foreign));
        routes.put(
                "planFromJson",
                () -> own.planFromJson(frame.collect().lazy().plan().toJson(), foreign.collect()));
        return routes;
    }

    @Test
    void aFrameIsNoParameter() {
        LazyFrame foreign = other.range(0, 1);
        for (Object value : List.of(foreign, foreign.collect(), scalar(foreign), List.of(foreign))) {
            assertThatThrownBy(() -> own.query("SELECT ?", value)).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> own.execute("SELECT $a", Map.of("a", value)))
                    .isInstanceOf(BindingException.class);
        }
    }
}
