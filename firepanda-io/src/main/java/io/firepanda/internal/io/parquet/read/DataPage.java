package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.parquet.encoding.HybridDecoder;
import io.firepanda.internal.io.parquet.schema.Column;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/** A data page of either version, cut into its three streams. */
record DataPage(HybridDecoder repetitions, HybridDecoder definitions, Encoding encoding, ByteCursor values) {
    /** The number of levels, which counts NULLs and empty lists as well as values. */
    static int entriesOf(PageHeader header) {
        if (header.isSetData_page_header()) {
            return header.getData_page_header().getNum_values();
        } else if (!header.isSetData_page_header_v2()) {
            throw new DataException("a page header is damaged");
        }
        return header.getData_page_header_v2().getNum_values();
    }

    /** For a page that {@link #entriesOf} has accepted. */
    static DataPage of(PageReader.Page page, PageReader pages, Column.Levels levels) {
        PageHeader header = page.header();
        if (header.isSetData_page_header()) {
            DataPageHeader first = header.getData_page_header();

            ByteCursor body = pages.inflate(page.body(), header.getUncompressed_page_size());
            HybridDecoder repetitions = prefixed(body, first.getRepetition_level_encoding(), levels.depth());
            HybridDecoder definitions = prefixed(body, first.getDefinition_level_encoding(), levels.defined());
            return new DataPage(repetitions, definitions, first.getEncoding(), body);
        }
        DataPageHeaderV2 second = header.getData_page_header_v2();
        ByteCursor body = page.body();
        int repetitionBytes = second.getRepetition_levels_byte_length();
        int definitionBytes = second.getDefinition_levels_byte_length();
        HybridDecoder repetitions = runs(body.slice(repetitionBytes), levels.depth());
        HybridDecoder definitions = runs(body.slice(definitionBytes), levels.defined());
        int valueBytes = header.getUncompressed_page_size() - repetitionBytes - definitionBytes;
        ByteCursor values = second.isIs_compressed() ? pages.inflate(body, valueBytes) : body;
        return new DataPage(repetitions, definitions, second.getEncoding(), values);
    }

    boolean hasCodes() {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    /** Levels that can only be 0 are not stored. */
    private static HybridDecoder prefixed(ByteCursor body, Encoding encoding, int max) {
        if (max > 0 && encoding != Encoding.RLE) {
            throw new UnsupportedFeatureException(
                    "Parquet levels with the encoding " + encoding + " are not supported");
        }
        return runs(body.slice(max == 0 ? 0 : body.readInt()), max);
    }

    private static HybridDecoder runs(ByteCursor in, int max) {
        return new HybridDecoder(in, HybridDecoder.widthOf(max), max + 1);
    }
}
