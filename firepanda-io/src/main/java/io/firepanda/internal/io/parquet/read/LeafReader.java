package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Selections;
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

    private final Entries entries;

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
        entries = new Entries(levels);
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
        entries.clear();
        codeCount = 0;
        dense.reset(0);
        if (levels.depth() == 0) {
            while (entries.count() < rows) {
                DataPage current = pageWithEntries();
                take(current, Math.min(rows - entries.count(), leftInPage));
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

    /** Those of the last read. */
    Entries entries() {
        return entries;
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
            int wanted = rows - started;
            started += OutOfLine.getAsInt(() -> passRows(wanted));
            if (next == from) {
                return;
            }
            take(current, next - from);
            entries.setLastRepetitions(lookahead, from, next - from);
        }
    }

    /** Moves on in the lookahead, past the starts of at most so many rows, and gives their number. */
    private int passRows(int wanted) {
        int started = 0;
        int at = next;
        for (; at < lookaheadEnd && (started < wanted || lookahead[at] != 0); at++) {
            started += (lookahead[at] - 1) >>> 31;
        }
        next = at;
        return started;
    }

    private void take(DataPage current, int count) {
        makeRoom(entries.count() + count);
        int present = entries.take(current.definitions(), count);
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
        if (entries.isFull()) {
            return isCoded ? lookUp(codes, codeCount) : dense;
        }
        int rows = OutOfLine.getAsInt(() -> entries.placeValues(picks));
        if (isCoded) {
            Selections.gather(codes, picks, rows, picks);
            lookUp(picks, rows);
        } else if (dense.size() > 0) {
            spread.gather(dense, picks, rows);
        } else {
            spread.resetToNulls(rows);
        }
        entries.flagNulls(levels, spread);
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
            entries.grow(capacity);
            codes = Arrays.copyOf(codes, capacity);
            picks = new int[capacity];
        }
    }

    private void account(int capacity) {
        memory.resize((long) BYTES_PER_ENTRY * capacity + dictionary.retainedBytes() + dense.retainedBytes());
    }
}
