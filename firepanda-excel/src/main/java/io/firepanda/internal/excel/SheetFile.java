package io.firepanda.internal.excel;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The table that a {@link SheetSurvey} found. Its rows are one split, since a sheet unpacks only from its start.
 *
 * @param firstRow the first row of data, below any header
 * @param layoutWarnings the warnings that do not depend on the columns' types
 */
record SheetFile(
        Archive archive,
        ReadOptions options,
        int firstRow,
        int lastRow,
        List<Column> columns,
        List<String> layoutWarnings)
        implements OpenFile {
    /** A column of the table, and its position in the sheet. */
    record Column(String name, int position, ColumnProfile profile) {}

    private record AllRows() implements Split {}

    /** The same table with other profiles, which are given by folded name. */
    SheetFile withProfiles(Map<String, ColumnProfile> profiles) {
        List<Column> retyped = Lists.map(
                columns,
                column -> new Column(
                        column.name(),
                        column.position(),
                        requireNonNull(profiles.get(Identifiers.fold(column.name())))));
        return new SheetFile(archive, options, firstRow, lastRow, retyped, layoutWarnings);
    }

    @Override
    public DataFile file() {
        return archive.file();
    }

    @Override
    public Schema schema() {
        return new Schema(Lists.map(
                columns, column -> new Field(column.name(), column.profile().type(options))));
    }

    @Override
    public List<String> warnings() {
        List<String> all = new ArrayList<>(layoutWarnings);
        for (Column column : columns) {
            if (column.profile().isMixed() && !options.allVarchar() && !options.ignoreErrors()) {
                all.add("In " + file().name() + ", the column " + Identifiers.quote(column.name())
                        + " has cells of several types, and was read as VARCHAR");
            }
        }
        return all;
    }

    @Override
    public long rowCount() {
        return Math.max(0, lastRow - firstRow + 1);
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(List.of(new AllRows()));
    }

    @Override
    public Scan scan(int[] wanted, QueryContext context) {
        List<Column> chosen = Arrays.stream(wanted).mapToObj(columns::get).toList();
        return () -> new SheetReader(this, chosen, context);
    }
}
