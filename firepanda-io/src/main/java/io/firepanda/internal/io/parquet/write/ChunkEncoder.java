package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.io.parquet.encoding.HybridDecoder;
import io.firepanda.internal.io.parquet.encoding.HybridEncoder;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.write.LeafBuffer.Mark;
import io.firepanda.types.DataType;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/** Turns a buffered leaf into the pages of a column chunk, with a dictionary where its values repeat. */
final class ChunkEncoder {
    /** A dictionary is kept only if an entry is used this often on average. */
    private static final int MIN_USES = 5;

    private static final int MAX_DICTIONARY_BYTES = 1 << 20;

    private final PageWriter pages;
    private final ByteBuilder body = new ByteBuilder();
    private final NumberInterner words = new NumberInterner();
    private int[] codes = new int[0];

    ChunkEncoder(PageWriter pages) {
        this.pages = pages;
    }

    ColumnMetaData write(LeafBuffer buffer) {
        Column.Leaf leaf = buffer.leaf();
        ColumnMetaData chunk = new ColumnMetaData()
                .setType(leaf.physical())
                .setPath_in_schema(leaf.path())
                .setCodec(pages.codec())
                .setNum_values(buffer.end().entries());
        long start = pages.position();
        long rawBytes = 0;
        int entries = buildDictionary(buffer);
        chunk.setStatistics(
                entries > 0
                        ? buffer.statistics(body.bytes(), entries)
                        : buffer.statistics(buffer.plain(), buffer.end().values()));
        if (entries > 0) {
            chunk.setDictionary_page_offset(start);
            rawBytes += pages.write(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN)),
                    body);
        }
        chunk.setData_page_offset(pages.position());
        Mark from = Mark.START;
        for (Mark to : buffer.pageEnds()) {
            rawBytes += writePage(buffer, from, to, entries);
            from = to;
        }
        return chunk.setEncodings(
                        entries > 0
                                ? List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY)
                                : List.of(Encoding.PLAIN, Encoding.RLE))
                .setTotal_uncompressed_size(rawBytes)
                .setTotal_compressed_size(pages.position() - start);
    }

    /** Fills in the codes, puts the entries in the body and gives their number; or gives 0 if it would not pay. */
    private int buildDictionary(LeafBuffer buffer) {
        Type physical = buffer.leaf().physical();
        int count = buffer.end().values();
        if (physical == Type.BOOLEAN || count < MIN_USES) {
            return 0;
        }
        makeRoom(count);
        body.clear();
        int limit = count / MIN_USES;
        int length = physical == Type.BYTE_ARRAY ? 0 : buffer.end().bytes() / count;
        return length == Integer.BYTES || length == Long.BYTES
                ? codeWords(buffer.plain(), count, length, Math.min(limit, MAX_DICTIONARY_BYTES / length))
                : codeBytes(buffer.plain(), count, length, limit);
    }

    private int codeWords(byte[] plain, int count, int length, int limit) {
        words.reset(limit + 1);
        int entries = 0;
        for (int index = 0; index < count; index++) {
            int at = index * length;
            codes[index] =
                    words.intern(length == Long.BYTES ? ByteWords.get(plain, at) : PlainEncoder.getInt(plain, at));
            if (codes[index] == entries) {
                body.append(plain, at, length);
                if (++entries > limit) {
                    return 0;
                }
            }
        }
        return entries;
    }

    /** The fixed length is 0 for values that begin with their own. */
    private int codeBytes(byte[] plain, int count, int fixedLength, int limit) {
        Interner distinct = new Interner(DataType.BLOB);
        for (int index = 0, at = 0; index < count; index++) {
            int length = fixedLength == 0 ? Integer.BYTES + PlainEncoder.getInt(plain, at) : fixedLength;
            int known = distinct.size();
            codes[index] = distinct.intern(plain, at, length);
            if (codes[index] == known) {
                body.append(plain, at, length);
                if (known >= limit || body.length() > MAX_DICTIONARY_BYTES) {
                    return 0;
                }
            }
            at += length;
        }
        return distinct.size();
    }

    private long writePage(LeafBuffer buffer, Mark from, Mark to, int dictionaryEntries) {
        Column.Leaf leaf = buffer.leaf();
        body.clear();
        appendLevels(buffer.repetitions(), from, to, leaf.levels().depth());
        appendLevels(buffer.definitions(), from, to, leaf.levels().defined());
        if (dictionaryEntries > 0) {
            int width = Math.max(1, HybridDecoder.widthOf(dictionaryEntries - 1));
            HybridEncoder.encode(codes, from.values(), to.values(), width, body.append(width));
        } else if (leaf.physical() == Type.BOOLEAN) {
            appendBooleans(buffer.plain(), from.bytes(), to.bytes());
        } else {
            body.append(buffer.plain(), from.bytes(), to.bytes() - from.bytes());
        }
        Encoding encoding = dictionaryEntries > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        DataPageHeader header = new DataPageHeader(to.entries() - from.entries(), encoding, Encoding.RLE, Encoding.RLE);
        return pages.write(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header), body);
    }

    private void appendLevels(int[] levels, Mark from, Mark to, int max) {
        if (max > 0) {
            int prefix = body.extend(Integer.BYTES);
            HybridEncoder.encode(levels, from.entries(), to.entries(), HybridDecoder.widthOf(max), body);
            PlainEncoder.setInt(body.bytes(), prefix, body.length() - prefix - Integer.BYTES);
        }
    }

    private void appendBooleans(byte[] flags, int from, int to) {
        for (int start = from; start < to; start += Byte.SIZE) {
            int bits = 0;
            for (int at = start; at < Math.min(start + Byte.SIZE, to); at++) {
                bits |= flags[at] << (at - start);
            }
            body.append(bits);
        }
    }

    private void makeRoom(int count) {
        if (count > codes.length) {
            codes = new int[count];
        }
    }
}
