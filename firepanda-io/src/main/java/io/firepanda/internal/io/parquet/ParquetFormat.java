package io.firepanda.internal.io.parquet;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.parquet.read.ParquetFile;
import io.firepanda.internal.io.parquet.write.ParquetSink;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.CompressionCodec;

/** Parquet's options, and the way into its reader and writer. */
public final class ParquetFormat implements FileFormat {
    private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "lz4", "lz4_raw", "uncompressed");

    @Override
    public Set<String> readOptions() {
        return Set.of("binary_as_string");
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of("compression", "row_group_size");
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        return new ParquetFile(file, options.flag("binary_as_string", false), options.has(Options.EXACT_TYPES));
    }

    @Override
    public BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) throws IOException {
        CompressionCodec codec = switch (options.choice("compression", CODECS, "snappy")) {
            case "snappy" -> CompressionCodec.SNAPPY;
            case "zstd" -> CompressionCodec.ZSTD;
            case "gzip" -> CompressionCodec.GZIP;
            case "lz4", "lz4_raw" -> CompressionCodec.LZ4_RAW;
            default -> CompressionCodec.UNCOMPRESSED;
        };
        int groupRows = (int) options.integer("row_group_size", 1, Integer.MAX_VALUE, Scan.MORSEL_ROWS);
        return new ParquetSink(out, schema, codec, groupRows, context);
    }
}
