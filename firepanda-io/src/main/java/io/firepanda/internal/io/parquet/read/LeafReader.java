package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.parquet.encoding.HybridDecoder;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Reads a leaf's levels and values, from as many pages as a batch spans. The values come without gaps, and are spread
 * among the NULLs at the end. Dictionary codes stay codes unless the batch also meets a page that has none.
 */
final class LeafReader implements ColumnReader {
    /** The four arrays of an entry, and its value in both vectors. */
    private static final int BYTES_PER_ENTRY = 32;

    private static final int MAX_ENTRIES = 1 << 28;

    private final Column.Leaf leaf;
    private final Column.Levels levels;
    private final PageReader pages;
    private final ValueReader values;
    private final Reservation.Part memory;
    private final Vector dense;
    private final Vector spread;

    private final StatedBounds bounds;

    private long leftInChunk;

    private Vector dictionary;

    private @Nullable DataPage page;
    private int leftInPage;
    private boolean hasStartedValues;
    private @Nullable HybridDecoder codeDecoder;

    /** The repetition levels that were decoded in looking for a row's end, of which those from {@code next} on are not taken yet. */
    private final int[] lookahead;

    private int next;
    private int lookaheadEnd;

    private int entries;
    private int[] repetitions = new int[0];
    private int[] definitions = new int[0];

    /** Whether every entry of the batch has a value, in which case {@code definitions} is not filled in. */
    private boolean isFull;

    /** The codes of the values that follow those in {@code dense}. */
    private int[] codes = new int[0];

    private int codeCount;
    private int[] picks = new int[0];

    LeafReader(Column.Leaf leaf, PageReader pages, ValueReader values, StatedBounds bounds, Reservation.Part memory) {
        this.bounds = bounds;
        this.leaf = leaf;
        this.levels = leaf.levels();
        this.pages = pages;
        this.values = values;
        this.memory = memory;
        dense = Vector.of(leaf.type());
        spread = Vector.of(leaf.type());
        dictionary = Vector.of(leaf.type());
        lookahead = new int[levels.depth() == 0 ? 0 : Batch.CAPACITY];
    }

    @Override
    public void start(RowGroup group) {
        ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
        pages.start(chunk);
        leftInChunk = chunk.getNum_values();
        leftInPage = 0;
        next = 0;
        lookaheadEnd = 0;
        // A dictionary of strings may be kept by whoever read its codes.
        dictionary = dictionary instanceof BytesVector ? Vector.of(leaf.type()) : dictionary;
        dictionary.reset(0);
        bounds.start(group);
    }

    @Override
    public Vector read(int rows) {
        entries = 0;
        codeCount = 0;
        isFull = true;
        dense.reset(0);
        if (levels.depth() == 0) {
            while (entries < rows) {
                DataPage current = pageWithEntries();
                take(current, Math.min(rows - entries, leftInPage));
            }
        } else {
            takeRepeated(rows);
        }
        Vector result = OutOfLine.get(this::assemble);
        account(codes.length);
        return result;
    }

    @Override
    public LeafReader shape() {
        return this;
    }

    boolean isAtEnd() {
        return leftInChunk == 0;
    }

    /** Passes over the pages that end within so many entries, without decompressing them, and gives their entries. */
    long skipPages(long count) {
        if (count < leftInPage) {
            return 0;
        }
        long before = leftInChunk;
        leftInChunk -= leftInPage;
        leftInPage = 0;
        openPage(before - count);
        return before - leftInChunk;
    }

    /** Takes entries if the present page has them and none is NULL. The caller then steps over their values or codes. */
    boolean takeIfAllPresent(int count) {
        DataPage current = pageWithEntries();
        if (count > leftInPage
                || (levels.defined() > 0 && !current.definitions().skipIfAll(levels.defined(), count))) {
            return false;
        }
        leftInPage -= count;
        leftInChunk -= count;
        if (!hasStartedValues) {
            startValues(current);
        }
        return true;
    }

    /** Those of the present page, which has codes and a value that was taken. */
    HybridDecoder codes() {
        return requireNonNull(codeDecoder);
    }

    Vector dictionary() {
        return dictionary;
    }

    StatedBounds bounds() {
        return bounds;
    }

    /** The number of levels that the last read took. */
    int entries() {
        return entries;
    }

    int repetition(int entry) {
        return levels.depth() == 0 ? 0 : repetitions[entry];
    }

    int definition(int entry) {
        return isFull ? levels.defined() : definitions[entry];
    }

    /** Whether an entry begins a row of the column that has these levels. */
    boolean startsRow(int entry, Column.Levels column) {
        return repetition(entry) <= column.depth() && definition(entry) >= column.slot();
    }

    /** Takes entries up to the one that starts the row after the last, or to the end of the chunk. */
    private void takeRepeated(int rows) {
        int started = 0;
        while (leftInChunk > 0) {
            DataPage current = pageWithEntries();
            if (next == lookaheadEnd) {
                next = 0;
                lookaheadEnd = Math.min(lookahead.length, leftInPage);
                current.repetitions().read(lookahead, 0, lookaheadEnd);
            }
            int from = next;
            for (; next < lookaheadEnd && (lookahead[next] != 0 || started < rows); next++) {
                started += lookahead[next] == 0 ? 1 : 0;
            }
            if (next == from) {
                return;
            }
            take(current, next - from);
            System.arraycopy(lookahead, from, repetitions, entries - (next - from), next - from);
        }
    }

    private void take(DataPage current, int count) {
        makeRoom(entries + count);
        int present = OutOfLine.getAsInt(() -> takeDefinitions(current, count));
        entries += count;
        leftInPage -= count;
        leftInChunk -= count;
        if (present == 0) {
            return;
        }
        // Started only now, since a page of NULLs need not have even the header of its values.
        if (!hasStartedValues) {
            startValues(current);
        }
        if (codeDecoder != null) {
            codeDecoder.read(codes, codeCount, present);
            codeCount += present;
        } else {
            expandCodes();
            values.append(dense, present);
        }
    }

    /** Gives the number of entries that have a value. */
    private int takeDefinitions(DataPage current, int count) {
        int defined = levels.defined();
        if (defined == 0 || (isFull && current.definitions().skipIfAll(defined, count))) {
            return count;
        } else if (isFull) {
            Arrays.fill(definitions, 0, entries, defined);
        }
        current.definitions().read(definitions, entries, count);
        int present = 0;
        for (int entry = entries; entry < entries + count; entry++) {
            present += definitions[entry] == defined ? 1 : 0;
        }
        isFull &= present == count;
        return present;
    }

    private void startValues(DataPage current) {
        ByteCursor in = current.values();
        hasStartedValues = true;
        codeDecoder = current.hasCodes() ? new HybridDecoder(in, in.readByte(), dictionary.size()) : null;
        if (codeDecoder == null) {
            values.start(current.encoding(), in);
        }
    }

    DataPage pageWithEntries() {
        if (leftInPage == 0) {
            OutOfLine.run(() -> openPage(leftInChunk));
        }
        return requireNonNull(page);
    }

    /** Unless a page is open, opens the one that has the first of the chunk's last {@code wanted} entries. */
    private void openPage(long wanted) {
        while (leftInPage == 0) {
            PageReader.Page stored = pages.next();
            PageType type = stored.header().getType();
            if (type == PageType.DICTIONARY_PAGE) {
                readDictionary(stored);
            } else if (type != PageType.INDEX_PAGE) {
                int count = DataPage.entriesOf(stored.header());
                if (count < 0 || count > leftInChunk) {
                    throw new DataException("a page has more values than its chunk");
                } else if (leftInChunk - count >= wanted) {
                    leftInChunk -= count;
                } else {
                    page = DataPage.of(stored, pages, levels);
                    leftInPage = count;
                    hasStartedValues = false;
                }
            }
        }
    }

    /** Decodes a batch at a time, so that memory grows with the bytes that are there and not with the stated count. */
    private void readDictionary(PageReader.Page stored) {
        DictionaryPageHeader header = stored.header().getDictionary_page_header();
        if (header == null
                || dictionary.size() > 0
                || (header.getEncoding() != Encoding.PLAIN && header.getEncoding() != Encoding.PLAIN_DICTIONARY)) {
            throw new DataException("a dictionary page is damaged or out of place");
        }
        values.start(
                Encoding.PLAIN, pages.inflate(stored.body(), stored.header().getUncompressed_page_size()));
        while (dictionary.size() < header.getNum_values()) {
            values.append(dictionary, Math.min(header.getNum_values() - dictionary.size(), Batch.CAPACITY));
            account(codes.length);
        }
        bounds.check(dictionary);
    }

    private void expandCodes() {
        if (codeCount > 0) {
            spread.gather(dictionary, codes, codeCount);
            dense.append(spread);
            codeCount = 0;
        }
    }

    private Vector assemble() {
        boolean isCoded = dense.size() == 0 && codeCount > 0;
        if (!isCoded) {
            expandCodes();
            bounds.check(dense);
        }
        if (isFull) {
            return isCoded ? lookUp(codes, codeCount) : dense;
        }
        // A NULL picks the first value, which is valid whenever there is one.
        int rows = 0;
        int taken = 0;
        for (int entry = 0; entry < entries; entry++) {
            boolean isPresent = definitions[entry] == levels.defined();
            picks[rows] = !isPresent ? 0 : isCoded ? codes[taken] : taken;
            taken += isPresent ? 1 : 0;
            rows += definitions[entry] >= levels.slot() ? 1 : 0;
        }
        if (taken == 0) {
            spread.resetToNulls(rows);
            return spread;
        } else if (isCoded) {
            lookUp(picks, rows);
        } else {
            spread.gather(dense, picks, rows);
        }
        boolean[] nulls = spread.nulls();
        for (int entry = 0, row = 0; entry < entries; entry++) {
            if (definitions[entry] >= levels.slot()) {
                nulls[row++] = definitions[entry] < levels.defined();
            }
        }
        return spread;
    }

    private Vector lookUp(int[] rowCodes, int count) {
        if (spread instanceof BytesVector text) {
            text.reset(count);
            System.arraycopy(rowCodes, 0, text.useDictionary(dictionary.asBytes()), 0, count);
        } else {
            spread.gather(dictionary, rowCodes, count);
        }
        return spread;
    }

    private void makeRoom(int needed) {
        if (needed > MAX_ENTRIES) {
            throw new LimitExceededException("The lists in " + Batch.MODEST_ROWS + " rows of the Parquet column "
                    + leaf.name() + " cannot have more than " + MAX_ENTRIES + " elements");
        } else if (needed > codes.length) {
            int capacity = Vector.grownCapacity(codes.length, needed);
            account(capacity);
            repetitions = Arrays.copyOf(repetitions, levels.depth() == 0 ? 0 : capacity);
            definitions = Arrays.copyOf(definitions, capacity);
            codes = Arrays.copyOf(codes, capacity);
            picks = new int[capacity];
        }
    }

    private void account(int capacity) {
        memory.resize((long) BYTES_PER_ENTRY * capacity + dictionary.retainedBytes() + dense.retainedBytes());
    }
}
