package io.firepanda;

import java.util.Map;

/** How to read or write Parquet. */
public final class ParquetOptions extends FileOptions<ParquetOptions> {
    private static final ParquetOptions DEFAULTS = new ParquetOptions(Map.of());

    private ParquetOptions(Map<String, String> values) {
        super(values);
    }

    /** Nothing set. */
    public static ParquetOptions defaults() {
        return DEFAULTS;
    }

    /** For reading: whether bytes without an annotation are VARCHAR, as some older writers mean them, and not BLOB. */
    public ParquetOptions binaryAsString(boolean enabled) {
        return flag("binary_as_string", enabled);
    }

    /** For writing: {@code snappy}, which is the default, {@code zstd}, {@code gzip}, {@code lz4} or {@code uncompressed}. */
    public ParquetOptions compression(String codec) {
        return option("compression", codec);
    }

    /** For writing: the most rows in a row group. */
    public ParquetOptions rowGroupSize(int rows) {
        return option("row_group_size", String.valueOf(rows));
    }

    @Override
    ParquetOptions with(Map<String, String> all) {
        return new ParquetOptions(all);
    }
}
