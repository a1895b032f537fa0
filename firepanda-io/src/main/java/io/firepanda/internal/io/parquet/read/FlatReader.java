package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.encoding.BytesDecoder;
import io.firepanda.internal.io.parquet.encoding.HybridDecoder;
import io.firepanda.internal.io.parquet.encoding.NumberDecoder;
import io.firepanda.internal.io.parquet.schema.Column;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;

/**
 * Reads a column that is not nested. Where a batch lies in one page, has no NULL, and is coded or plain, its values
 * stay in the page until they are asked for. Any other batch goes the general way, through the {@link LeafReader}.
 */
final class FlatReader implements SliceReader {
    private final Column.Leaf leaf;
    private final LeafReader general;
    private final ValueReader values;
    private final Reservation.Part memory;
    private final Vector decoded;
    private int[] codes = new int[0];

    FlatReader(Column.Leaf leaf, LeafReader general, ValueReader values, Reservation.Part memory) {
        this.memory = memory;
        this.leaf = leaf;
        this.general = general;
        this.values = values;
        decoded = Vector.of(leaf.type());
    }

    @Override
    public LeafReader shape() {
        return general;
    }

    @Override
    public void start(RowGroup group) {
        general.start(group);
    }

    @Override
    public long skipPages(long rows) {
        return general.skipPages(rows);
    }

    @Override
    public Slice next(int rows) {
        memory.resize(decoded.retainedBytes() + (long) Integer.BYTES * codes.length);
        DataPage page = general.pageWithEntries();
        boolean isPlain = page.encoding() == Encoding.PLAIN && (plainWidth() > 0 || isString());
        if (!(page.hasCodes() || isPlain) || !general.takeIfAllPresent(rows)) {
            return new Slice.Decoded(OutOfLine.get(() -> general.read(rows)));
        } else if (page.hasCodes()) {
            HybridDecoder runs = general.codes().fork();
            general.codes().skip(rows);
            return new Coded(runs, rows);
        }
        return isString()
                ? new Strings(page.values(), rows)
                : new Numbers(page.values().slice((long) rows * plainWidth()), rows);
    }

    private boolean isString() {
        return leaf.physical() == Type.BYTE_ARRAY && decoded instanceof BytesVector;
    }

    private int plainWidth() {
        return switch (leaf.physical()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            default -> 0;
        };
    }

    private final class Coded implements Slice {
        private final HybridDecoder runs;
        private final int size;

        Coded(HybridDecoder runs, int size) {
            this.runs = runs;
            this.size = size;
        }

        @Override
        public Vector all() {
            runs.fork().read(codesFor(decoded, size), 0, size);
            lookUp(decoded, size);
            return decoded;
        }

        @Override
        public void gather(int[] rows, int count, Vector out) {
            runs.fork().pick(rows, count, codesFor(out, count));
            lookUp(out, count);
        }

        /** Strings stay codes, so those are decoded straight into the vector. */
        private int[] codesFor(Vector out, int count) {
            if (general.dictionary().size() == 0) {
                throw new DataException("a page of codes has no dictionary");
            } else if (out instanceof BytesVector text) {
                text.reset(count);
                return text.useDictionary(general.dictionary().asBytes());
            }
            codes = codes.length < count ? new int[Math.max(count, size)] : codes;
            return codes;
        }

        private void lookUp(Vector out, int count) {
            if (!(out instanceof BytesVector)) {
                out.gather(general.dictionary(), codes, count);
            }
        }
    }

    private final class Numbers implements Slice {
        private final ByteCursor stored;
        private final int size;

        Numbers(ByteCursor stored, int size) {
            this.stored = stored;
            this.size = size;
        }

        @Override
        public Vector all() {
            values.start(Encoding.PLAIN, stored.fork());
            decode(size, decoded);
            return decoded;
        }

        @Override
        public void gather(int[] rows, int count, Vector out) {
            values.start(NumberDecoder.picked(stored, plainWidth(), rows));
            decode(count, out);
        }

        private void decode(int count, Vector out) {
            out.reset(0);
            values.append(out, count);
            general.bounds().check(out);
        }
    }

    /** Views of the page. Finding them is the only way to the next batch, so all that waits is the check for UTF-8. */
    private final class Strings implements Slice {
        private final int start;
        private final int end;

        Strings(ByteCursor in, int rows) {
            decoded.reset(rows);
            decoded.asBytes().borrow(in.data());
            start = in.position();
            OutOfLine.run(() -> BytesDecoder.viewPlain(in, decoded.asBytes(), 0, rows, 0));
            end = in.position();
        }

        @Override
        public Vector all() {
            if (StoredValues.isText(leaf.type())) {
                StoredValues.checkText(decoded.asBytes(), 0, start, end);
            }
            return decoded;
        }

        @Override
        public void gather(int[] rows, int count, Vector out) {
            out.gather(decoded, rows, count);
            if (StoredValues.isText(leaf.type())) {
                StoredValues.checkEachText(out.asBytes(), 0);
            }
        }
    }
}
