package io.firepanda.internal.storage;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A window that moves over a chunk, and reads from it only the columns and rows that are asked for. */
final class ChunkReader implements SplitReader, Batch {
    /** Below one row in this many, a branch on a test was measured to beat a store for every row. */
    private static final int RARE_HITS = 32;

    private final Table table;
    private final int[] columns;
    private final Vector[] vectors;
    private final boolean[] loaded;
    /** For each column, whether hardly any row of the last batch lay in its range. */
    private final boolean[] wasRare;
    /** By the position that stands for their codes. */
    private final Map<Integer, ColumnDictionary> dictionaries;

    private final Scratch scratch = new Scratch();
    /** Null where a row's id says where the row is. */
    private final @Nullable IntFunction<Numbering> numberings;

    private @Nullable Numbering numbering;
    private ScanHints hints = ScanHints.NONE;
    private List<ColumnChunk> stored = List.of();
    private int chunkIndex;
    private int batchRows;
    private int end;
    private int offset;
    private int size;

    /** Gives the ids of a run of one chunk's rows. */
    @FunctionalInterface
    interface Numbering {
        void read(int offset, int count, LongVector out);
    }

    /** A reader whose row ids say where the rows are. The caller holds a reference on the table. */
    ChunkReader(Table table, int[] columns, Map<Integer, ColumnDictionary> dictionaries) {
        this(table, columns, dictionaries, null);
    }

    ChunkReader(
            Table table,
            int[] columns,
            Map<Integer, ColumnDictionary> dictionaries,
            @Nullable IntFunction<Numbering> numberings) {
        this.numberings = numberings;
        this.dictionaries = dictionaries;
        this.wasRare = new boolean[columns.length];
        this.table = table;
        this.columns = columns;
        this.vectors = new Vector[columns.length];
        this.loaded = new boolean[columns.length];
        Arrays.setAll(
                vectors,
                index -> Vector.of(
                        columns[index] < 0
                                ? DataType.BIGINT
                                : table.schema().field(columns[index]).type()));
    }

    /** Leaves NULL the fields of structs that the hints do not ask for. */
    ChunkReader narrowedBy(ScanHints given) {
        hints = given;
        return this;
    }

    static int chunkOf(long rowId) {
        return (int) (rowId >>> Integer.SIZE);
    }

    static long rowId(int chunk, int row) {
        return (long) chunk << Integer.SIZE | row;
    }

    static int rowOf(long rowId) {
        return (int) rowId;
    }

    @Override
    public void open(Split split) {
        ChunkSplit range = (ChunkSplit) split;
        Chunk chunk = table.chunks().get(range.chunk());
        chunkIndex = range.chunk();
        numbering = null;
        stored = chunk.columns();
        batchRows = chunk.batchRows(columns);
        end = range.to();
        offset = range.from();
        size = 0;
    }

    @Override
    public @Nullable Batch next() {
        offset += size;
        size = Math.min(batchRows, end - offset);
        Arrays.fill(loaded, false);
        return size > 0 ? this : null;
    }

    List<DataType> types() {
        return Stream.of(vectors).map(Vector::type).toList();
    }

    /** The most rows of the open split that make a batch. */
    int batchRows() {
        return batchRows;
    }

    /** In place of {@link #next}: all of the open split as one batch, from which rows may only be gathered. */
    Batch wholeSplit() {
        size = end - offset;
        Arrays.fill(loaded, false);
        return this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        if (!loaded[column]) {
            if (columns[column] == FetchableSource.ROW_ID && numberings == null) {
                vectors[column].asLongs().resetToSeries(rowId(chunkIndex, offset), 1, size);
            } else if (columns[column] == FetchableSource.ROW_ID && numberings != null) {
                numbering = numbering == null ? numberings.apply(chunkIndex) : numbering;
                numbering.read(offset, size, vectors[column].asLongs());
            } else if (columns[column] < 0) {
                readCodes(column, null, size, vectors[column]);
            } else {
                stored.get(columns[column]).read(hints.fieldsOf(columns[column]), offset, null, size, vectors[column]);
            }
            loaded[column] = true;
        }
        return vectors[column];
    }

    private void readCodes(int column, int @Nullable [] rows, int count, Vector out) {
        requireNonNull(dictionaries.get(columns[column])).read(chunkIndex, offset, rows, count, out.asLongs());
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        boolean isRowId = columns[column] == FetchableSource.ROW_ID;
        if (loaded[column] || (isRowId && numberings != null)) {
            out.gather(column(column), rows, count);
        } else if (isRowId) {
            gatherPlaces(rows, count, out.asLongs());
        } else if (columns[column] < 0) {
            readCodes(column, rows, count, out);
        } else {
            stored.get(columns[column]).read(hints.fieldsOf(columns[column]), offset, rows, count, out);
        }
    }

    private void gatherPlaces(int[] rows, int count, LongVector out) {
        out.reset(count);
        long first = rowId(chunkIndex, offset);
        long[] ids = out.values();
        for (int index = 0; index < count; index++) {
            ids[index] = first + rows[index];
        }
        out.setBounds(first, first + size - 1);
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] < 0) {
            return Batch.super.selectRange(column, min, max, rows, count, out);
        }
        IntegerChunk chunk = (IntegerChunk) stored.get(columns[column]);
        int selected = chunk.selectRange(offset, min, max, rows, count, out, wasRare[column], scratch);
        wasRare[column] = selected < count / RARE_HITS;
        return selected;
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] < 0) {
            return Batch.super.selectMembers(column, members, rows, count, out);
        }
        PackedIntegers integers = ((IntegerChunk) stored.get(columns[column])).integers();
        return OutOfLine.getAsInt(() -> integers.selectMembers(offset, members, rows, count, out, scratch));
    }

    @Override
    public int selectNulls(int column, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        return columns[column] < 0
                ? Batch.super.selectNulls(column, wanted, rows, count, out)
                : OutOfLine.getAsInt(() -> stored.get(columns[column]).selectNulls(offset, wanted, rows, count, out));
    }

    @Override
    public boolean gatherLengths(int column, boolean inCharacters, int @Nullable [] rows, int count, LongVector out) {
        if (!(stored.get(columns[column]) instanceof BytesChunk chunk) || (inCharacters && !chunk.isAscii())) {
            return false;
        }
        OutOfLine.run(() -> chunk.gatherLengths(offset, rows, count, out));
        return true;
    }

    @Override
    public int selectEqual(int column, byte[] constant, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        return stored.get(columns[column]) instanceof BytesChunk chunk
                ? OutOfLine.getAsInt(() -> chunk.selectEqual(offset, constant, wanted, rows, count, out, scratch))
                : -1;
    }
}
