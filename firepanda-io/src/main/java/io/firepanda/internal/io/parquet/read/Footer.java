package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.FileBytes;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.parquet.encoding.Thrift;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Finds a file's metadata, and checks that its parts agree. */
final class Footer {
    private static final int MAGIC_BYTES = 4;
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;
    private static final int MAX_BYTES = 256 << 20;

    private Footer() {}

    static FileMetaData read(DataFile file) throws IOException {
        if (file.size() < MAGIC_BYTES + TAIL_BYTES) {
            throw new DataException("it is too short to be a Parquet file");
        }
        try (FileInput input = file.path().open()) {
            ByteCursor tail = FileBytes.load(input, file.size() - TAIL_BYTES, TAIL_BYTES);
            int length = tail.readInt();
            String magic = new String(tail.data(), tail.position(), MAGIC_BYTES, StandardCharsets.ISO_8859_1);
            if (magic.equals("PARE")) {
                throw encrypted();
            } else if (!magic.equals("PAR1")) {
                throw new DataException(
                        "it does not end as a Parquet file does: it is cut short, or of another format");
            } else if (length < 0 || length > file.size() - MAGIC_BYTES - TAIL_BYTES) {
                throw new DataException("its footer is longer than the file");
            } else if (length > MAX_BYTES) {
                throw new LimitExceededException("The footer of " + file.name() + " is over the limit of 256 MiB");
            }
            FileMetaData metadata = Thrift.read(
                    new FileMetaData(), FileBytes.load(input, file.size() - TAIL_BYTES - length, length), "its footer");
            if (metadata.isSetEncryption_algorithm()) {
                throw encrypted();
            }
            return metadata;
        }
    }

    /** The number of rows. The footer's own total is not used, since some writers leave it 0. */
    static long checkedRowCount(FileMetaData metadata, List<Leaf> leaves) {
        long total = 0;
        for (RowGroup group : metadata.getRow_groups()) {
            total += group.getNum_rows();
            if (group.getNum_rows() < 0 || total < 0 || group.getColumnsSize() != leaves.size()) {
                throw new DataException("a row group does not fit its schema");
            }
            for (Leaf leaf : leaves) {
                check(group.getColumns().get(leaf.index()), leaf, group.getNum_rows());
            }
        }
        return total;
    }

    private static void check(ColumnChunk chunk, Leaf leaf, long rows) {
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new UnsupportedFeatureException("Parquet columns that are stored in another file are not supported");
        }
        ColumnMetaData column = chunk.getMeta_data();
        if (column == null
                || column.getType() != leaf.physical()
                || (leaf.levels().depth() == 0 ? column.getNum_values() != rows : column.getNum_values() < rows)) {
            throw new DataException("its column " + leaf.name() + " does not fit its row group");
        }
    }

    private static UnsupportedFeatureException encrypted() {
        return new UnsupportedFeatureException("Encrypted Parquet files are not supported");
    }
}
