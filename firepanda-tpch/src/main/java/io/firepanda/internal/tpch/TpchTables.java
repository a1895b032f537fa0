package io.firepanda.internal.tpch;

import io.firepanda.Firepanda;
import io.firepanda.errors.BindingException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.storage.Chunk;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Generates the eight tables, in parts on all of an instance's threads. */
public final class TpchTables {
    /** Rows at scale factor 1. The two tables that do not scale are one part. */
    private static final Map<String, Integer> ROWS = Map.of(
            "lineitem",
            6_000_000,
            "orders",
            1_500_000,
            "partsupp",
            800_000,
            "part",
            200_000,
            "customer",
            150_000,
            "supplier",
            10_000);

    /** A little under two chunks, since the lines of a part's orders vary in number. */
    private static final int ROWS_PER_PART = Scan.MORSEL_ROWS * 2 * 99 / 100;

    private static final DataType MONEY = DataType.decimal(15, 2);

    private TpchTables() {}

    public static List<String> names() {
        return TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
    }

    /** Registers each table under its name. */
    public static void generate(Firepanda instance, double scaleFactor) {
        generate(instance, scaleFactor, share -> {});
    }

    /** As {@link #generate(Firepanda, double)}, telling {@code progress} each share of the rows as any thread makes it. */
    public static void generate(Firepanda instance, double scaleFactor, DoubleConsumer progress) {
        if (!(scaleFactor >= 0.001)) {
            throw new BindingException("The scale factor must be at least 0.001");
        }
        double allRows =
                scaleFactor * ROWS.values().stream().mapToInt(Integer::intValue).sum();
        IntConsumer made = rows -> progress.accept(rows / allRows);
        Session session = Internals.session(instance);
        for (TpchTable<?> table : TpchTable.getTables()) {
            session.call(operation -> {
                Table rows = generate(table, scaleFactor, operation.context(), made);
                try {
                    operation.register(table.getTableName(), rows);
                } finally {
                    rows.release();
                }
                return rows;
            });
        }
    }

    private static <E extends TpchEntity> Table generate(
            TpchTable<E> table, double scaleFactor, QueryContext context, IntConsumer made) {
        Schema schema = new Schema(table.getColumns().stream()
                .map(column -> new Field(column.getColumnName(), type(column)))
                .toList());
        int partCount =
                (int) Math.max(1, Math.ceil(ROWS.getOrDefault(table.getTableName(), 0) * scaleFactor / ROWS_PER_PART));
        ExecutorService threads =
                Executors.newFixedThreadPool(context.settings().threads());
        List<CompletableFuture<List<Chunk>>> parts = IntStream.rangeClosed(1, partCount)
                .mapToObj(part -> CompletableFuture.supplyAsync(
                        () -> write(
                                table.createGenerator(scaleFactor, part, partCount),
                                table.getColumns(),
                                schema,
                                context,
                                made),
                        threads))
                .toList();
        threads.shutdown();
        try {
            CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            parts.stream()
                    .filter(part -> !part.isCompletedExceptionally())
                    .forEach(part -> part.join().forEach(Chunk::release));
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return new Table(
                schema, parts.stream().flatMap(part -> part.join().stream()).toList());
    }

    private static DataType type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> DataType.BIGINT;
            case INTEGER -> DataType.INTEGER;
            case DATE -> DataType.DATE;
            case DOUBLE -> MONEY;
            case VARCHAR -> DataType.VARCHAR;
        };
    }

    private static <E extends TpchEntity> List<Chunk> write(
            Iterable<E> part, List<TpchColumn<E>> columns, Schema schema, QueryContext context, IntConsumer made) {
        Vector[] vectors = Vector.of(schema.types());
        List<E> rows = new ArrayList<>();
        try (ChunkWriter writer = new ChunkWriter(schema.types(), context.memory())) {
            for (Iterator<E> next = part.iterator(); next.hasNext(); rows.clear()) {
                context.checkCancelled();
                while (next.hasNext() && rows.size() < Batch.MODEST_ROWS) {
                    rows.add(next.next());
                }
                for (int column = 0; column < vectors.length; column++) {
                    fill(vectors[column], columns.get(column), rows);
                }
                writer.write(new VectorBatch(vectors).withSize(rows.size()));
                made.accept(rows.size());
            }
            return writer.takeChunks();
        }
    }

    private static <E extends TpchEntity> void fill(Vector vector, TpchColumn<E> column, List<E> rows) {
        vector.reset(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            E entity = rows.get(row);
            switch (column.getType().getBase()) {
                case IDENTIFIER -> vector.asLongs().values()[row] = column.getIdentifier(entity);
                case INTEGER -> vector.asLongs().values()[row] = column.getInteger(entity);
                case DATE -> vector.asLongs().values()[row] = column.getDate(entity);
                // The generator has cents, and divides them by 100 on the way out.
                case DOUBLE -> vector.asLongs().values()[row] = Math.round(column.getDouble(entity) * 100);
                case VARCHAR -> vector.asBytes().setString(row, column.getString(entity));
            }
        }
    }
}
