package io.firepanda.internal.storage;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.types.Schema;

/** What a query reads of a table that has keys. */
final class KeyedRows extends VersionRows implements FetchableSource {
    KeyedRows(TableVersion version) {
        super(version);
    }

    @Override
    public Schema schema() {
        return version.schema();
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return table().scan(columns, context);
    }

    @Override
    public Scan scan(int[] columns, ScanHints hints, QueryContext context) {
        return table().scan(columns, hints, context);
    }

    @Override
    public boolean hasDictionary(int column) {
        return table().hasDictionary(column);
    }

    @Override
    public boolean buildDictionary(int column, QueryContext context) {
        return table().buildDictionary(column, context);
    }

    @Override
    public Fetcher newFetcher(int column) {
        return table().newFetcher(column);
    }

    @Override
    public Fetcher newDecoder(int column, QueryContext context) {
        return table().newDecoder(column, context);
    }

    @Override
    public long[] sampleRowIds(int count) {
        return table().sampleRowIds(count);
    }
}
