package io.firepanda.internal.io.csv;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.BlockIndex;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file that has been surveyed. */
final class CsvFile implements OpenFile {
    private final BlockIndex index;
    private final Layout layout;
    private final ReadOptions options;
    private final List<String> names;
    private final List<ColumnProfile> profiles;
    private final List<String> surveyWarnings;
    private final List<String> warnings;
    private final List<CellConversion> readings = new ArrayList<>();
    private final Schema schema;

    CsvFile(
            BlockIndex index,
            Layout layout,
            ReadOptions options,
            List<String> names,
            List<ColumnProfile> profiles,
            List<String> surveyWarnings) {
        this.index = index;
        this.layout = layout;
        this.options = options;
        this.names = names;
        this.profiles = profiles;
        this.surveyWarnings = surveyWarnings;
        TypeGuess guess = new TypeGuess(index.text(), layout.dialect(), profiles, options);
        List<Field> fields = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            readings.add(guess.reading(column, names.get(column), profiles.get(column)));
            fields.add(new Field(names.get(column), readings.get(column).type()));
        }
        if (options.rejectsColumn != null) {
            if (new Schema(fields).indexOf(options.rejectsColumn) >= 0) {
                throw new BindingException("The option rejects_column names a column that "
                        + index.text().file().name() + " already has");
            }
            readings.add(CellConversion.TEXT);
            fields.add(new Field(options.rejectsColumn, DataType.VARCHAR));
        }
        this.schema = new Schema(fields);
        this.warnings = Stream.concat(surveyWarnings.stream(), guess.warnings().stream())
                .toList();
    }

    /** The files, with each column's type guessed from its cells in all of them. */
    static List<OpenFile> reconcile(List<CsvFile> files) {
        Map<String, ColumnProfile> shared = new HashMap<>();
        for (CsvFile file : files) {
            for (int column = 0; column < file.names.size(); column++) {
                shared.computeIfAbsent(Identifiers.fold(file.names.get(column)), name -> new ColumnProfile())
                        .add(file.profiles.get(column));
            }
        }
        CsvFile model =
                files.stream().filter(file -> !file.isBlank()).findFirst().orElse(files.get(0));
        return files.stream()
                .<OpenFile>map(file -> file.withColumns(file.isBlank() ? model.names : file.names, shared))
                .toList();
    }

    /** Whether there is neither a header nor a row, so that any columns fit. */
    private boolean isBlank() {
        return rowCount() == 0 && layout.names().stream().allMatch(String::isEmpty);
    }

    private CsvFile withColumns(List<String> columns, Map<String, ColumnProfile> shared) {
        List<ColumnProfile> chosen = columns.stream()
                .map(name -> requireNonNull(shared.get(Identifiers.fold(name))))
                .toList();
        return new CsvFile(index, layout, options, columns, chosen, surveyWarnings);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public long rowCount() {
        return index.rowCount();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public DataFile file() {
        return index.text().file();
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return index.splits();
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return index.scan(() -> new Decoder(columns, context.settings().timeZone()));
    }

    private final class Decoder implements BlockIndex.Decoder {
        private final RowAssembler rows = new RowAssembler(index.text(), layout, options, false);
        private final List<ColumnReader> readers;
        private final VectorBatch batch;

        Decoder(int[] columns, ZoneId zone) {
            readers = IntStream.of(columns)
                    .mapToObj(column -> new ColumnReader(
                            index.text(),
                            schema.field(column).name(),
                            column < names.size() ? column : layout.width(),
                            readings.get(column),
                            options,
                            zone))
                    .toList();
            batch = new VectorBatch(readers.stream().map(ColumnReader::vector).toArray(Vector[]::new));
        }

        @Override
        public void start(byte[] data, Block block) {
            rows.start(data, block);
        }

        @Override
        public @Nullable Batch next() {
            int count = rows.next();
            if (count == 0) {
                return null;
            }
            for (ColumnReader reader : readers) {
                reader.read(rows, count);
            }
            return batch.withSize(count);
        }
    }
}
