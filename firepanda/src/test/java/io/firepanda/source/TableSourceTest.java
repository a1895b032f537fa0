package io.firepanda.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableSourceTest {
    private final Firepanda instance = Firepanda.open();
    private final ListSource tickets = new ListSource(instance.query(
                    "SELECT i AS id, (i % 100)::TINYINT AS team, 't' || i AS title, DATE '2030-01-01' + i::INT AS due FROM range(9000) r(i)")
            .collect());

    /** One split of one column, whose cursor is given. */
    private record Single(DataType type, Supplier<RowCursor> cursor) implements TableSource<String> {
        @Override
        public Schema schema() {
            return Schema.of(new Field("n", type));
        }

        @Override
        public List<String> splits(List<ColumnRange> filters) {
            return List.of("all");
        }

        @Override
        public RowCursor open(String split, List<String> columns, List<ColumnRange> filters) {
            return cursor.get();
        }
    }

    @BeforeEach
    void register() {
        instance.register("tickets", instance.scan(tickets));
    }

    @AfterEach
    void close() {
        instance.close();
        assertThat(tickets.openCursors).hasValue(0);
    }

    private List<Long> numbers(String sql) {
        return instance.query(sql).collect().toList(Long.class);
    }

    @Test
    void aSourceIsAskedOnlyForTheColumnsAndRangesThatAQueryNeeds() {
        assertThat(numbers("SELECT id FROM tickets WHERE due < DATE '2030-01-03'"))
                .containsExactly(0L, 1L);
        assertThat(tickets.projections).containsExactly(List.of("id", "due"));
        assertThat(tickets.filters).containsExactly(new ColumnRange("due", null, LocalDate.of(2030, 1, 2)));
        assertThat(instance.table("tickets").explain()).contains("Get SOURCE");
    }

    @Test
    void rowsKeepTheOrderOfTheirSplitsAndNeedNoColumn() {
        assertThat(numbers("SELECT id FROM tickets")).isEqualTo(numbers("FROM range(9000)"));
        assertThat(numbers("SELECT count(*) FROM tickets")).containsExactly(9000L);
        assertThat(tickets.projections).contains(List.<String>of());
    }

    @Test
    void aJoinsKeysBecomeARangeThatStaysWithinTheColumnsType() {
        assertThat(numbers("SELECT count(*) FROM tickets JOIN (VALUES (98), (99), (300)) v(team) USING (team)"))
                .containsExactly(180L);
        assertThat(tickets.filters).containsExactly(new ColumnRange("team", (byte) 98, null));
    }

    @Test
    void aLimitStopsAnEndlessSourceAndUnwrittenColumnsAreNull() {
        long[] next = {0};
        LazyFrame endless = instance.scan(new Single(DataType.INTEGER, () -> row -> {
            if (next[0]++ % 2 == 0) {
                row.setLong(0, next[0]);
            }
            return true;
        }));
        assertThat(endless.limit(3).collect().rows().map(row -> row.get(0))).containsExactly(1, null, 3);
    }

    @Test
    void aTimeoutStopsAnEndlessSource() {
        instance.register("endless", instance.scan(new Single(DataType.BIGINT, () -> row -> true)));
        instance.execute("SET query_timeout = '50ms'");
        assertThatThrownBy(() -> numbers("SELECT count(n) FROM endless")).isInstanceOf(CancelledException.class);
    }

    @Test
    void aValueThatItsColumnCannotHoldIsAnErrorThatNamesTheColumn() {
        LazyFrame tooLarge = instance.scan(new Single(DataType.INTEGER, () -> row -> {
            row.setLong(0, 1L << 40);
            return true;
        }));
        assertThatThrownBy(tooLarge::collect)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("\"n\"", "1099511627776");
    }

    @Test
    void aSourcesExceptionIsTheCauseEvenUnderTry() {
        IOException failure = new IOException("the server has gone");
        instance.register("broken", instance.scan(new Single(DataType.BIGINT, () -> row -> {
            throw failure;
        })));
        assertThatThrownBy(() -> numbers("SELECT TRY(n + 1) FROM broken"))
                .isInstanceOf(DataException.class)
                .hasCause(failure);
    }

    @Test
    void aTableFunctionGetsItsArgumentsAsJavaValues() {
        List<Object> seen = new ArrayList<>();
        instance.registerTableFunction("Open_Tickets", (arguments, options) -> {
            seen.addAll(List.of(arguments, options));
            return tickets;
        });
        assertThat(instance.query(
                                "SELECT max(ordinality) FROM open_tickets('a' || ?, NULL, Team := [7]) WITH ORDINALITY",
                                "b")
                        .collect()
                        .toList(Long.class))
                .containsExactly(9000L);
        assertThat(seen).startsWith(Arrays.asList("ab", null), Map.of("team", List.of(7)));
        assertThatThrownBy(() -> instance.query("FROM range(2), open_tickets(range)"))
                .isInstanceOf(FirepandaException.class);
        assertThatThrownBy(() -> instance.registerTableFunction("read_csv", (arguments, options) -> tickets))
                .isInstanceOf(BindingException.class);
    }
}
