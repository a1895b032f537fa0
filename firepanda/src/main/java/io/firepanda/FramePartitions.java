package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits a frame by the values of some columns: one stable sort, which is then cut where the groups end. */
final class FramePartitions {
    private final HeldTable sorted;
    private final int[] columns;
    private Vector[] batch = new Vector[0];
    private int offset;
    private long nextRow;

    private FramePartitions(HeldTable sorted) {
        this.sorted = sorted;
        this.columns = IntStream.range(0, sorted.schema().size()).toArray();
    }

    /** The key of a partition is made from a row of the key columns. */
    static <K extends @Nullable Object> Map<K, DataFrame> of(
            DataFrame frame, List<String> keys, Function<Row, K> keyOf) {
        if (keys.isEmpty()) {
            throw new BindingException("partitionBy needs at least one column");
        }
        for (String key : keys) {
            if (frame.column(key).type().equals(DataType.BLOB)) {
                throw new UnsupportedFeatureException("The BLOB column " + Identifiers.quote(key)
                        + " is not supported in partitionBy, since a byte[] is no key of a Map");
            }
        }
        String[] names = keys.toArray(String[]::new);
        // Longer than any key's name, so that they clash with none.
        String position = "position of " + String.join("", keys);
        String size = "size of " + String.join("", keys);
        List<DataFrame> parts = new ArrayList<>();
        try (DataFrame sorted = frame.sort(names);
                DataFrame groups = frame.lazy()
                        .select(names)
                        .withRowIndex(position)
                        .groupBy(names)
                        .agg(
                                Exprs.col(position).min().as(position),
                                Exprs.count().as(size))
                        .sort(names)
                        .collect();
                DataFrame keyColumns = groups.select(names)) {
            FramePartitions cutter = new FramePartitions(sorted.held());
            for (long rows : groups.column(size).toLongArray()) {
                parts.add(cutter.take(rows, frame.warnings()));
            }
            return byFirstRow(
                    keyColumns.rows().map(keyOf).toList(),
                    parts,
                    groups.column(position).toLongArray());
        } catch (RuntimeException e) {
            parts.forEach(DataFrame::close);
            throw e;
        }
    }

    private static <K extends @Nullable Object> Map<K, DataFrame> byFirstRow(
            List<K> keys, List<DataFrame> parts, long[] firstRows) {
        Map<K, DataFrame> partitions = new LinkedHashMap<>();
        IntStream.range(0, firstRows.length)
                .boxed()
                .sorted(Comparator.comparingLong(group -> firstRows[group]))
                .forEachOrdered(group -> {
                    if (partitions.put(keys.get(group), parts.get(group)) != null) {
                        throw new DataException("Two partitions would have the key " + keys.get(group));
                    }
                });
        return Collections.unmodifiableMap(partitions);
    }

    /** A copy of the next rows. */
    private DataFrame take(long rows, List<String> warnings) {
        Session session = sorted.session();
        return session.call(operation -> {
            try (ChunkWriter writer = new ChunkWriter(sorted.schema().types(), session.memory())) {
                for (long left = rows; left > 0; ) {
                    operation.context().checkCancelled();
                    Vector[] piece = next(left);
                    writer.write(new VectorBatch(piece).withSize(piece[0].size()));
                    left -= piece[0].size();
                }
                return new DataFrame(new HeldTable(session, new Table(sorted.schema(), writer.takeChunks())), warnings);
            }
        });
    }

    /** At most so many rows, and no more than the present batch has left. */
    private Vector[] next(long most) {
        if (batch.length == 0 || offset == batch[0].size()) {
            batch = sorted.read(nextRow, columns);
            nextRow += batch[0].size();
            offset = 0;
        }
        int count = (int) Math.min(most, batch[0].size() - offset);
        Vector[] piece = Vector.of(sorted.schema().types());
        for (int column : columns) {
            piece[column].append(batch[column], offset, count);
        }
        offset += count;
        return piece;
    }
}
