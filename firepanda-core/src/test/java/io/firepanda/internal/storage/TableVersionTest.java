package io.firepanda.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits tables at random, and compares each version with a sorted map of its rows. */
class TableVersionTest {
    private static final Schema SCHEMA = Schema.of(
            new Field("key", DataType.BIGINT),
            new Field("text", DataType.VARCHAR),
            new Field("list", DataType.list(DataType.DOUBLE)));
    private static final List<Integer> ALL = List.of(0, 1, 2);
    private static final List<List<Integer>> KEYS = List.of(List.of(0));

    private final MemoryPool memory = new MemoryPool(Long.MAX_VALUE);
    private final QueryContext context = new QueryContext(Settings.defaults().withThreads(2), memory);
    private Random random;
    private long nextKey;

    private record State(TableVersion version, TreeMap<Long, List<Object>> rows) {}

    @AfterEach
    void leavesNoMemory() {
        context.close();
        memory.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 600", "2, 3000, 300", "3, 130000, 25"})
    void everyVersionKeepsItsRows(long seed, int initialRows, int edits) {
        random = new Random(seed);
        List<State> kept = new ArrayList<>();
        State empty = empty();
        State state = append(empty, initialRows);
        empty.version.release();
        for (int step = 0; step < edits; step++) {
            int count = random.nextInt(8) == 0 ? random.nextInt(2000) : 1 + random.nextInt(40);
            State next = switch (random.nextInt(3)) {
                case 0 -> append(state, count);
                case 1 -> delete(state, count);
                default -> update(state, count);
            };
            if (step % (edits / 5) == 0) {
                kept.add(state);
            } else {
                state.version.release();
            }
            state = next;
            checkLookups(state);
            if (random.nextInt(edits / 8) == 0) {
                checkScan(state);
            }
        }
        kept.add(state);
        for (State old : kept) {
            checkLookups(old);
            checkScan(old);
            old.version.release();
        }
    }

    @Test
    void aRepeatedKeyIsRefusedUntilItsRowIsGone() {
        random = new Random(4);
        State empty = empty();
        State state = append(empty, 1);
        empty.version.release();
        // Enough rounds to wear the index out, so that it is built anew.
        for (int round = 0; round < 300; round++) {
            State full = state;
            nextKey = 0;
            assertThatThrownBy(() -> append(full, 1))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("payload=0");
            State none = delete(full, 1);
            nextKey = 0;
            state = append(none, 1);
            checkLookups(full);
            full.version.release();
            none.version.release();
        }
        assertThat(memory.inUse()).isLessThan(10_000);
        state.version.release();
    }

    private State empty() {
        Table none = new Table(SCHEMA, List.of());
        TableVersion version = TableVersion.of(none, memory);
        none.release();
        return new State(version, new TreeMap<>());
    }

    private List<Object> newRow() {
        return Arrays.asList(
                nextKey++,
                random.nextInt(9) == 0 ? null : "text " + random.nextInt(5),
                random.nextInt(9) == 0 ? null : Collections.nCopies(random.nextInt(3), random.nextDouble()));
    }

    private State append(State state, int count) {
        TreeMap<Long, List<Object>> added = new TreeMap<>();
        for (int row = 0; row < count; row++) {
            added.put(state.version.nextId() + row, newRow());
        }
        return edit(state, added, TableEdit::append, rows -> rows.putAll(added));
    }

    private State delete(State state, int count) {
        Map<Long, List<Object>> gone = some(state, count);
        return edit(
                state,
                gone,
                (edit, changes) -> edit.delete(changes, SCHEMA.size()),
                rows -> gone.keySet().forEach(rows::remove));
    }

    private State update(State state, int count) {
        int column = random.nextInt(SCHEMA.size());
        Map<Long, List<Object>> changed = some(state, count);
        changed.replaceAll((id, old) -> {
            List<Object> row = new ArrayList<>(old);
            row.set(column, newRow().get(column));
            return row;
        });
        return edit(
                state,
                changed,
                (edit, changes) -> edit.update(changes, SCHEMA.size(), Map.of(column, column)),
                rows -> rows.putAll(changed));
    }

    private Map<Long, List<Object>> some(State state, int count) {
        Map<Long, List<Object>> chosen = new TreeMap<>();
        for (int draw = 0; draw < count && !state.rows.isEmpty(); draw++) {
            Map.Entry<Long, List<Object>> row = state.rows.ceilingEntry(random.nextLong(state.rows.lastKey() + 1));
            chosen.put(row.getKey(), row.getValue());
        }
        return chosen;
    }

    private State edit(
            State state,
            Map<Long, List<Object>> rows,
            BiConsumer<TableEdit, Table> change,
            Consumer<Map<Long, List<Object>>> model) {
        Schema schema = state.version.withRowIds().schema();
        List<List<Object>> numbered = rows.entrySet().stream()
                .map(row -> Lists.concat(row.getValue(), List.<Object>of(row.getKey())))
                .toList();
        Table changes =
                Table.of(schema, ListedRows.vectors(schema, numbered, new int[] {0, 1, 2, 3}), rows.size(), memory);
        try (TableEdit edit = new TableEdit(state.version, context)) {
            change.accept(edit, changes);
            State next = new State(
                    edit.finish(KEYS, (key, values) -> new DataException(values.toString())),
                    new TreeMap<>(state.rows));
            model.accept(next.rows);
            return next;
        } finally {
            changes.release();
        }
    }

    private void checkLookups(State state) {
        assertThat(state.version.rowCount()).isEqualTo(state.rows.size());
        some(state, 5).forEach((id, row) -> {
            long[] found =
                    state.version.find(KEYS.get(0), new Vector[] {new Value(DataType.BIGINT, row.get(0)).toVector()});
            assertThat(found).containsExactly(id);
            assertThat(Stream.of(state.version.read(ALL, found))
                            .map(column -> column.get(0))
                            .toList())
                    .isEqualTo(row);
            ColumnStatistics bounds = state.version.source().statistics(0);
            assertThat((Long) row.get(0))
                    .isBetween(bounds.min().asLong(), bounds.max().asLong());
        });
    }

    private void checkScan(State state) {
        TableSource source = state.version.withRowIds();
        Iterator<Map.Entry<Long, List<Object>>> expected = state.rows.entrySet().iterator();
        try (SplitReader reader = source.scan(new int[] {0, 1, 2, 3}, context).newReader()) {
            for (Split split : source.splits(List.of(), context).list()) {
                reader.open(split);
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        assertThat((Object) Map.entry(
                                        batch.column(3).get(row),
                                        Arrays.asList(
                                                batch.column(0).get(row),
                                                batch.column(1).get(row),
                                                batch.column(2).get(row))))
                                .isEqualTo(expected.next());
                    }
                }
            }
        }
        assertThat(expected).isExhausted();
    }
}
