package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Vector;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;

/** Strings with few distinct values, as codes into a chunk of entries: Arrow's dictionary array. */
final class DictionaryChunk extends ColumnChunk {
    /** With fewer repeats than this, work per entry saves too little over work per row. */
    private static final int MIN_ROWS_PER_ENTRY = 8;

    private static final int MAX_DICTIONARY_BYTES = 1 << 19;

    private final PackedIntegers codes;
    private final BytesChunk entries;

    /**
     * The entries on the heap, where kernels read them. Kernels cache by its identity, which a weak reference keeps for as long as any of them holds it. So a table at rest keeps no entries on the heap, where they would not be counted.
     */
    private volatile WeakReference<BytesVector> decoded;

    private DictionaryChunk(BytesVector values, int[] numbers, BytesVector dictionary, MemoryPool memory) {
        super(values, memory.allocate((long) values.size() * codeWidth(dictionary)), memory);
        this.codes = new PackedIntegers(data(), codeWidth(dictionary));
        this.entries = orFreeBuffers(() -> new BytesChunk(dictionary, memory));
        this.decoded = new WeakReference<>(dictionary);
        for (int row = 0; row < size(); row++) {
            codes.put(row, Math.max(0, numbers[row]));
        }
    }

    static ColumnChunk storeIfRepetitive(BytesVector values, MemoryPool memory) {
        BytesVector known = values.dictionary();
        if (known != null && isWorthKeeping(known, values.size())) {
            return new DictionaryChunk(values, values.codes(), known, memory);
        }
        Interner interner = new Interner(values.type());
        int[] numbers = new int[values.size()];
        // Long strings are tried a few at a time, since each new one is copied.
        int step = Batch.rowsAtATime(numbers.length, values.data().length);
        for (int first = 0; first < numbers.length; first += step) {
            interner.internAll(values, first, Math.min(step, numbers.length - first), numbers);
            if (!isWorthKeeping(interner.entries(), numbers.length)) {
                return new BytesChunk(values, memory);
            }
        }
        if (interner.size() == 0) {
            return new BytesChunk(values, memory);
        }

        return new DictionaryChunk(values, numbers, interner.entries(), memory);
    }

    private static int codeWidth(BytesVector dictionary) {
        return PackedIntegers.widthFor(0, dictionary.size() - 1);
    }

    private static boolean isWorthKeeping(BytesVector entries, int rows) {
        return entries.size() <= rows / MIN_ROWS_PER_ENTRY && entries.data().length <= MAX_DICTIONARY_BYTES;
    }

    private BytesVector dictionary() {
        BytesVector known = decoded.get();
        if (known == null) {
            known = new BytesVector(type());
            entries.read(0, entries.size(), known);
            decoded = new WeakReference<>(known);
        }
        return known;
    }

    /** Does what the collector does once no kernel holds the entries. For tests. */
    void dropDecodedEntries() {
        decoded.clear();
    }

    @Override
    void releaseChildren() {
        entries.release();
    }

    @Override
    void forEachValue(Consumer<Vector> action) {
        forFirstOfEach(codes, 0, entries.size(), action);
    }

    @Override
    public ArrowArray asArrow() {
        return flatArray(codes.arrowFormat(), entries.asArrow());
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        codes.readInts(offset, count, out.asBytes().useDictionary(dictionary()));
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        codes.gatherInts(offset, rows, count, out.asBytes().useDictionary(dictionary()));
    }

    @Override
    long expandedBytes() {
        return size() * entries.expandedBytes() / entries.size();
    }
}
