package io.firepanda.internal.session;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableVersion;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds, through a table's indexes, the rows that those of an INSERT conflict with.
 *
 * @param keys the positions among the table's keys of those that count
 */
record Conflicts(TableVersion table, TableDefinition definition, List<Integer> keys, QueryContext context) {
    /**
     * What {@link Command.Upsert#resolution} reads, of which the caller holds the one reference. Of the proposals that have the same key,
     * only the first is there.
     */
    Table pair(Table proposals) {
        List<Integer> columns =
                IntStream.range(0, table.schema().size()).boxed().toList();
        List<DataType> types =
                Lists.concat(Lists.concat(table.schema().types(), table.schema().types()), List.of(DataType.BIGINT));
        List<SeenKeys> seen = Lists.map(
                keys, key -> new SeenKeys(definition.allKeys().get(key).columns(), table.schema()));
        SelectedBatch kept = new SelectedBatch(types);
        try (ChunkWriter writer = new ChunkWriter(types, context.memory());
                Reservation memory = context.memory().reserve("ON CONFLICT")) {
            proposals.forEachBatch(0, batch -> {
                context.checkCancelled();
                seen.forEach(key -> key.read(batch));
                memory.resize(seen.stream()
                        .mapToLong(key -> key.groups.retainedBytes())
                        .sum());
                long[] ids = conflicts(seen);
                int[] first = IntStream.range(0, batch.size())
                        .filter(row -> isFirst(row, ids[row] >= 0, seen))
                        .toArray();
                Vector[] pairs = Stream.of(
                                Stream.of(table.read(columns, ids)),
                                columns.stream().map(batch::column),
                                Stream.of(orNull(ids)))
                        .flatMap(part -> part)
                        .toArray(Vector[]::new);
                writer.write(kept.select(new VectorBatch(pairs).withSize(batch.size()), first, first.length));
            });
            return new Table(
                    new Schema(IntStream.range(0, types.size())
                            .mapToObj(column -> new Field("c" + column, types.get(column)))
                            .toList()),
                    writer.takeChunks());
        }
    }

    private long[] conflicts(List<SeenKeys> seen) {
        long[] ids = new long[seen.get(0).values[0].size()];
        Arrays.fill(ids, -1);
        for (SeenKeys key : seen) {
            long[] found = table.find(key.columns, key.values);
            Arrays.setAll(ids, row -> Math.max(ids[row], found[row]));
        }
        return ids;
    }

    /**
     * With several keys a conflict can only be ignored, and a row that is ignored takes none of them from a later one.
     */
    private static boolean isFirst(int row, boolean conflicts, List<SeenKeys> seen) {
        for (SeenKeys key : seen) {
            if (key.isTaken(row)) {
                return false;
            }
        }
        if (!conflicts || seen.size() == 1) {
            seen.forEach(key -> key.taken.set(key.rowGroups[row]));
        }
        return true;
    }

    private static Vector orNull(long[] ids) {
        LongVector vector = new LongVector(DataType.BIGINT);
        vector.reset(ids.length);
        System.arraycopy(ids, 0, vector.values(), 0, ids.length);
        Selections.flagEqual(ids, -1, ids.length, vector.nulls());
        return vector;
    }

    /** The values of one key that the proposals have had. */
    private static final class SeenKeys {
        final List<Integer> columns;
        final GroupTable groups;
        final BitSet taken = new BitSet();
        Vector[] values = new Vector[0];
        int[] rowGroups = new int[0];

        SeenKeys(List<Integer> columns, Schema schema) {
            this.columns = columns;
            this.groups = new GroupTable(
                    Lists.map(columns, column -> schema.field(column).type()));
        }

        void read(Batch batch) {
            values = columns.stream().map(batch::column).toArray(Vector[]::new);
            rowGroups = groups.findOrAdd(values, batch.size());
        }

        boolean isTaken(int row) {
            return taken.get(rowGroups[row]) && Stream.of(values).noneMatch(value -> value.isNull(row));
        }
    }
}
