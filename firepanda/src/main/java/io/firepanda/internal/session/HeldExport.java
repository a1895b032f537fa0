package io.firepanda.internal.session;

import io.firepanda.internal.core.memory.Owners;
import io.firepanda.internal.io.ipc.ArrowExport;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A user's hold on an Arrow export. Closing the instance frees the rows that are yet to be loaded. The loaded batch goes only when
 * this is closed, and not even when it becomes unreachable, since its vectors may still be in use.
 */
public final class HeldExport extends ArrowReader {
    private final Session session;
    private final ArrowExport export;
    private final Owners.Claim claim;

    /** The caller is inside an operation. */
    public HeldExport(HeldTable table) {
        super(table.session().arrowAllocator());
        this.session = table.session();
        this.export = ArrowExport.of(table.table(), allocator);
        this.claim = session.memory().owners().claim(session, export::releaseTable);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        Operation operation = session.begin();
        try (operation) {
            return export.loadNextBatch();
        }
    }

    @Override
    public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
        return export.getVectorSchemaRoot();
    }

    @Override
    public long bytesRead() {
        return export.bytesRead();
    }

    /** The vectors are the export's, so this reader makes none of its own. */
    @Override
    protected void initialize() {}

    @Override
    protected Schema readSchema() throws IOException {
        return getVectorSchemaRoot().getSchema();
    }

    @Override
    public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
        return export.getDictionaryVectors();
    }

    @Override
    public Dictionary lookup(long id) {
        return export.lookup(id);
    }

    @Override
    public Set<Long> getDictionaryIds() {
        return export.getDictionaryIds();
    }

    @Override
    public void close(boolean closeReadSource) throws IOException {
        closeReadSource();
    }

    @Override
    protected void closeReadSource() throws IOException {
        try (claim) {
            export.close();
        }
    }
}
