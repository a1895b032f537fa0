package io.firepanda.internal.storage;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Vector;
import org.apache.arrow.memory.BufferAllocator;

/** Strings with few distinct values, as codes. The dictionary is small, and stays on the heap where kernels read it. */
final class DictionaryChunk extends ColumnChunk {
    /** With fewer repeats than this, work per entry saves too little over work per row. */
    private static final int MIN_ROWS_PER_ENTRY = 8;

    private static final int MAX_DICTIONARY_BYTES = 1 << 19;

    private final PackedIntegers codes;
    private final BytesVector dictionary;

    private DictionaryChunk(BytesVector values, int[] numbers, BytesVector dictionary, BufferAllocator allocator) {
        super(values, allocator.buffer((long) values.size() * codeWidth(dictionary)), allocator);
        this.codes = new PackedIntegers(data(), codeWidth(dictionary));
        this.dictionary = dictionary;
        for (int row = 0; row < size(); row++) {
            codes.put(row, Math.max(0, numbers[row]));
        }
    }

    static ColumnChunk storeIfRepetitive(BytesVector values, BufferAllocator allocator) {
        BytesVector known = values.dictionary();
        if (known != null && isWorthKeeping(known, values.size())) {
            return new DictionaryChunk(values, values.codes(), known, allocator);
        }
        Interner interner = new Interner(values.type());
        int[] numbers = new int[values.size()];
        // Long strings are tried a few at a time, since each new one is copied.
        int step = Batch.rowsAtATime(numbers.length, values.data().length);
        for (int first = 0; first < numbers.length; first += step) {
            interner.internAll(values, first, Math.min(step, numbers.length - first), numbers);
            if (!isWorthKeeping(interner.entries(), numbers.length)) {
                return new BytesChunk(values, allocator);
            }
        }
        if (interner.size() == 0) {
            return new BytesChunk(values, allocator);
        }

        return new DictionaryChunk(values, numbers, interner.entries(), allocator);
    }

    private static int codeWidth(BytesVector dictionary) {
        return PackedIntegers.widthFor(0, dictionary.size() - 1);
    }

    private static boolean isWorthKeeping(BytesVector entries, int rows) {
        return entries.size() <= rows / MIN_ROWS_PER_ENTRY && entries.data().length <= MAX_DICTIONARY_BYTES;
    }

    @Override
    Vector eachValue() {
        return firstOfEach(codes, 0, dictionary.size());
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        codes.readInts(offset, count, out.asBytes().useDictionary(dictionary));
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        codes.gatherInts(offset, rows, count, out.asBytes().useDictionary(dictionary));
    }

    @Override
    long expandedBytes() {
        return (long) size() * dictionary.data().length / dictionary.size();
    }
}
