package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.types.DataType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * VARCHAR (as valid UTF-8) and BLOB. Each row is a view of {@link #data}: {@link #start} and {@link #length}. Rows may
 * be written in any order, and a gather or a substring moves no bytes.
 *
 * <p>A vector may instead be codes into a dictionary. The same accessors work then, so only a kernel that gains from
 * the codes needs to know.
 */
public final class BytesVector extends Vector {
    /** A few rows do not keep a large dictionary alive, since it is not counted with them. */
    private static final long MAX_SHARED_BYTES_PER_ROW = 512;

    private static final int CACHED_BYTES = 2 << 20;

    private final ByteBuilder own = new ByteBuilder();
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private int[] codes = new int[0];
    private byte @Nullable [] borrowed;
    private @Nullable BytesVector dictionary;
    private volatile long @Nullable [] hashes;
    private volatile @Nullable BytesVector nullsEmptied;

    public BytesVector(DataType type) {
        super(type);
    }

    /** The bytes that the rows view. Writing a row may move them. */
    public byte[] data() {
        return borrowed != null ? borrowed : own.bytes();
    }

    public int start(int row) {
        return dictionary == null ? starts[row] : dictionary.starts[codes[row]];
    }

    public int length(int row) {
        return dictionary == null ? lengths[row] : dictionary.lengths[codes[row]];
    }

    /** Copies bytes into a row. */
    public void set(int row, byte[] bytes, int start, int length) {
        beginValue().append(bytes, start, length);
        endValue(row, own.length() - length);
    }

    /**
     * The buffer to append a row's bytes to. Note its {@code length()} first, and give that to {@link #endValue} after.
     */
    public ByteBuilder beginValue() {
        if (borrowed != null) {
            OutOfLine.run(this::takeOwnership);
        }
        return own;
    }

    /** Makes a row all that was appended since the buffer's length was {@code start}. */
    public void endValue(int row, int start) {
        starts[row] = start;
        lengths[row] = own.length() - start;
    }

    /** After a reset, makes the rows views of someone else's bytes; each then gets a {@link #setView}. */
    public void borrow(byte[] bytes) {
        borrowed = bytes;
    }

    /** Points a row at a range of {@link #data}. */
    public void setView(int row, int start, int length) {
        starts[row] = start;
        lengths[row] = length;
    }

    /**
     * After a reset, makes the rows codes into {@code entries}, and gives the array to write them in.
     *
     * <p>The entries are not empty, hold no NULL, are not coded themselves and never change again, so that a consumer
     * may cache by their identity. They need not be distinct or all in use. The code under a NULL must be valid too.
     */
    public int[] useDictionary(BytesVector entries) {
        assert entries.dictionary == null && entries.size() > 0;
        dictionary = entries;
        borrowed = entries.data();
        if (codes.length < starts.length) {
            codes = new int[starts.length];
        }
        return codes;
    }

    /** As {@link #gather}, with the rows as codes into a plain vector that never changes again, and that is not empty. */
    public void gatherAsCodes(BytesVector source, int[] rows, int count) {
        reset(count);
        System.arraycopy(rows, 0, useDictionary(source.withoutNulls()), 0, count);
        if (source.mayHaveNulls()) {
            gatherNulls(source, rows, count);
        }
    }

    /** The same rows with an empty string for each NULL. It is made on first use, and is the same object from then on. */
    private BytesVector withoutNulls() {
        BytesVector known = mayHaveNulls() ? nullsEmptied : this;
        if (known == null) {
            known = new BytesVector(type());
            known.reset(size());
            known.borrow(data());
            copyViews(0, size(), known.starts, known.lengths, 0);
            nullsEmptied = known;
        }
        return known;
    }

    /** As {@link #append}, but rows stay codes for as long as all that are added have one dictionary. */
    @Override
    void appendOrShare(Vector source, int offset, int count) {
        BytesVector from = source.asBytes();
        BytesVector entries = from.dictionary;
        int start = size();
        if (entries == null
                || (start > 0 ? entries != dictionary : entries.retainedBytes() > MAX_SHARED_BYTES_PER_ROW * count)) {
            append(source, offset, count);
            return;
        }
        borrowed = null;
        resize(start + count);
        codes = codes.length < starts.length ? Arrays.copyOf(codes, starts.length) : codes;
        System.arraycopy(from.codes, offset, useDictionary(entries), start, count);
        if (source.mayHaveNulls()) {
            System.arraycopy(source.nulls(), offset, nulls(), start, count);
        }
    }

    /** The entries that {@link #codes} index, or null for a plain vector. */
    public @Nullable BytesVector dictionary() {
        return dictionary;
    }

    public int[] codes() {
        return codes;
    }

    public String getString(int row) {
        return new String(data(), start(row), length(row), charset());
    }

    public void setString(int row, String text) {
        byte[] bytes = text.getBytes(charset());
        set(row, bytes, 0, bytes.length);
    }

    public boolean valueEquals(int row, byte[] bytes, int start, int length) {
        int from = start(row);
        if (length(row) != length || length == 0) {
            return length(row) == length;
        } else if (length > ShortBytes.MAX_LENGTH) {
            return Arrays.equals(data(), from, from + length, bytes, start, start + length);
        }
        return ShortBytes.firstWord(data(), from, length) == ShortBytes.firstWord(bytes, start, length)
                && ShortBytes.secondWord(data(), from, length) == ShortBytes.secondWord(bytes, start, length);
    }

    /**
     * Writes up to {@code width} leading bytes of each row, at most eight, as a word that is padded with zeros. Words are in the
     * order of their rows, but different rows may tie. That of a NULL is undefined.
     */
    public void leadingWords(int width, int count, long[] words) {
        byte[] bytes = data();
        for (int row = 0; row < count; row++) {
            long word = isNull(row) ? 0 : ShortBytes.firstWord(bytes, start(row), Math.min(width, length(row)));
            words[row] = Long.reverseBytes(word) ^ Long.MIN_VALUE;
        }
    }

    /** Whether two rows that are not NULL have the same bytes. */
    public boolean valueEquals(int row, BytesVector other, int otherRow) {
        return (dictionary != null && dictionary == other.dictionary && codes[row] == other.codes[otherRow])
                || valueEquals(row, other.data(), other.start(otherRow), other.length(otherRow));
    }

    private Charset charset() {
        return type().kind() == DataType.Kind.BLOB ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
    }

    private void takeOwnership() {
        byte[] bytes = data();
        own.clear();
        for (int row = 0; row < size(); row++) {
            int length = isNull(row) ? 0 : length(row);
            int start = own.length();
            own.append(bytes, length == 0 ? 0 : start(row), length);
            setView(row, start, length);
        }
        borrowed = null;
        dictionary = null;
    }

    @Override
    void forget() {
        if (hashes != null || nullsEmptied != null) {
            hashes = null;
            nullsEmptied = null;
        }
        own.clear();
        borrowed = null;
        dictionary = null;
    }

    @Override
    void prepareResize(int rows) {
        if (borrowed != null && rows > size()) {
            OutOfLine.run(this::takeOwnership);
        }
    }

    @Override
    void grow(int newCapacity) {
        starts = Arrays.copyOf(starts, newCapacity);
        lengths = Arrays.copyOf(lengths, newCapacity);
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        BytesVector from = source.asBytes();
        if (from.dictionary != null) {
            Selections.gather(from.codes, rows, count, useDictionary(from.dictionary));
            return;
        }
        borrowed = from.data();
        Selections.gather(from.starts, rows, count, starts);
        Selections.gather(from.lengths, rows, count, lengths);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        BytesVector from = source.asBytes();
        set(row, from.data(), from.start(sourceRow), from.length(sourceRow));
    }

    @Override
    void appendValues(int start, Vector source, int offset, int count) {
        BytesVector from = source.asBytes();
        from.copyViews(offset, count, starts, lengths, start);
        long total = 0;
        int gaps = 0;
        for (int row = start; row < start + count; row++) {
            gaps |= starts[row] - starts[start] - (int) total;
            total += lengths[row];
        }
        int end = beginValue().extend(total);
        byte[] bytes = from.data();
        byte[] target = own.bytes();
        if (gaps == 0 && total > 0) {
            System.arraycopy(bytes, starts[start], target, end, (int) total);
        } else if (count <= Batch.CAPACITY) {
            from.fetch(null, offset, count);
        }
        // The loop is short so that the cache misses of several scattered rows overlap.
        for (int row = start; row < start + count; row++) {
            int length = lengths[row];
            if (gaps != 0 && (length > ShortBytes.MAX_LENGTH || !ShortBytes.tryCopy(bytes, starts[row], target, end))) {
                System.arraycopy(bytes, starts[row], target, end, length);
            }
            starts[row] = end;
            end += length;
        }
    }

    /** Writes the start and length of some rows to arrays, from {@code at} on. A NULL is empty, and starts at 0. */
    private void copyViews(int offset, int count, int[] toStarts, int[] toLengths, int at) {
        BytesVector entries = dictionary;
        if (entries == null) {
            System.arraycopy(starts, offset, toStarts, at, count);
            System.arraycopy(lengths, offset, toLengths, at, count);
        } else {
            for (int index = 0; index < count; index++) {
                toStarts[at + index] = entries.starts[codes[offset + index]];
                toLengths[at + index] = entries.lengths[codes[offset + index]];
            }
        }
        for (int index = 0; mayHaveNulls() && index < count; index++) {
            if (isNull(offset + index)) {
                toStarts[at + index] = 0;
                toLengths[at + index] = 0;
            }
        }
    }

    /**
     * Brings the bytes of some rows into the cache, if there are too many for them to be there. The loop is so short that
     * its misses overlap, which those of a loop that copies, hashes or compares each row do not.
     *
     * @param rows null for the {@code count} rows from {@code offset} on
     */
    public void fetch(int @Nullable [] rows, int offset, int count) {
        byte[] bytes = data();
        if (bytes.length < CACHED_BYTES) {
            return;
        }
        int last = bytes.length - 1;
        int sum = 0;
        for (int index = offset; index < offset + count; index++) {
            int row = rows == null ? index : rows[index];
            // What lies under a NULL is undefined.
            int start = start(row) & Integer.MAX_VALUE;
            sum += bytes[Math.min(start, last)] + bytes[Math.min((start + length(row)) & Integer.MAX_VALUE, last)];
        }
        if (sum == Integer.MIN_VALUE) {
            // Harmless, and keeps the JIT from dropping the reads.
            Thread.onSpinWait();
        }
    }

    /**
     * Where the first rows end in {@link #data}, if they lie in order with gaps of at most three times their bytes, and
     * otherwise -1. NULLs do not count.
     */
    public int endIfClose(int count) {
        if (dictionary != null) {
            return -1;
        }
        int first = -1;
        int end = 0;
        int overlaps = 0;
        long total = 0;
        for (int row = 0; row < count; row++) {
            if (!isNull(row)) {
                first = first < 0 ? starts[row] : first;
                overlaps |= starts[row] - end;
                end = starts[row] + lengths[row];
                total += lengths[row];
            }
        }
        return overlaps < 0 || end - first > 4 * total ? -1 : end;
    }

    /** At least {@link #totalLength}. It is mostly found by an OR, which vectorizes, and may then be far too high. */
    public long totalLengthBound() {
        BytesVector plain = dictionary == null ? this : dictionary;
        return plain.size() > size() ? totalLength() : size() * Selections.unsignedOr(plain.lengths, plain.size());
    }

    /** The sum of the lengths of the rows. */
    public long totalLength() {
        long total = 0;
        if (dictionary == null && !mayHaveNulls()) {
            for (int row = 0, size = size(); row < size; row++) {
                total += lengths[row];
            }
            return total;
        }
        for (int row = 0; row < size(); row++) {
            total += isNull(row) ? 0 : length(row);
        }
        return total;
    }

    /** Makes room in an empty vector for the bytes of the rows that will be appended. */
    public void expectBytes(long count) {
        own.extend(count);
        own.clear();
    }

    /** The {@link Hashes#digest} of each row, for a vector that never changes again. It is computed on first use. */
    public long[] entryHashes() {
        long[] known = hashes;
        if (known == null) {
            known = new long[size()];
            Arrays.setAll(known, row -> Hashes.digest(data(), start(row), length(row)));
            hashes = known;
        }
        return known;
    }

    @Override
    Object box(int row) {
        return getString(row);
    }

    @Override
    void unbox(int row, Object payload) {
        setString(row, (String) payload);
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        BytesVector right = other.asBytes();
        if (dictionary != null && dictionary == right.dictionary && codes[row] == right.codes[otherRow]) {
            return 0;
        }
        int from = start(row);
        int otherFrom = right.start(otherRow);
        return Arrays.compareUnsigned(
                data(), from, from + length(row), right.data(), otherFrom, otherFrom + right.length(otherRow));
    }

    @Override
    long hashValue(int row) {
        return Hashes.bytes(data(), start(row), length(row));
    }

    @Override
    long valueBytes() {
        return own.bytes().length + (long) Integer.BYTES * (2L * starts.length + codes.length);
    }
}
