package io.firepanda.internal.io.csv;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.text.BlockIndex;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.Survey;
import io.firepanda.internal.io.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks every row of a file, and profiles the columns whose types are to be guessed. */
final class CsvSurvey {
    static final int MAX_LISTED_REJECTS = 20;

    private final TextFile text;
    private final Layout layout;
    private final ReadOptions options;
    private final List<String> names;
    private final int[] guessed;
    private final List<ColumnProfile> profiles;
    private final List<RowAssembler.Reject> rejects = new ArrayList<>();
    private long rejectCount;
    private long firstEmptyRow = -1;
    private long firstSpanning = -1;

    CsvSurvey(TextFile text, Layout layout, ReadOptions options) {
        this.text = text;
        this.layout = layout;
        this.options = options;
        this.names = Columns.distinct(layout.names());
        this.guessed = IntStream.range(0, layout.width())
                .filter(column -> isUnnamed(column) || options.typeOf(column, names.get(column)) == null)
                .toArray();
        this.profiles = newProfiles();
        options.typesByName.stream()
                .map(field -> field.name())
                .filter(name -> names.stream().noneMatch(name::equalsIgnoreCase))
                .findFirst()
                .ifPresent(name -> {
                    throw new BindingException(
                            "The option types names the column " + Identifiers.quote(name) + ", which "
                                    + text.file().name() + " does not have." + Identifiers.suggestion(name, names));
                });
    }

    CsvFile run(int blockBytes, QueryContext context) throws IOException {
        BlockIndex index =
                new Survey(text, layout.dialect(), blockBytes, context).run(layout.start(), this::newInspector);
        // What a delimiter at the end of every line leaves is no column.
        int width = layout.width();
        while (width > Math.max(1, options.typesByPosition.size())
                && isUnnamed(width - 1)
                && profiles.get(width - 1).isEmpty()) {
            width--;
        }
        List<String> warnings = Stream.of(text.warnings(), layout.warnings(), warnings())
                .flatMap(List::stream)
                .toList();
        return new CsvFile(index, layout, options, names.subList(0, width), profiles.subList(0, width), warnings);
    }

    private boolean isUnnamed(int column) {
        return layout.names().get(column).isEmpty();
    }

    private List<ColumnProfile> newProfiles() {
        return Stream.generate(ColumnProfile::new).limit(layout.width()).toList();
    }

    private Survey.Inspector newInspector() {
        RowAssembler rows = new RowAssembler(text, layout, options, true);
        CellClassifier cells = new CellClassifier(options);
        return (data, block) -> {
            List<ColumnProfile> found = newProfiles();
            int total = 0;
            rows.start(data, block);
            for (int count = rows.next(); count > 0; count = rows.next()) {
                for (int column : guessed) {
                    found.get(column).add(text, rows, count, column, cells);
                }
                total += count;
            }
            List<RowAssembler.Reject> listed = rows.rejects();
            int rejected = rows.rejectCount();
            long emptyRow = rows.firstEmptyRow();
            long spanning = rows.firstSpanning();
            return new Survey.Findings(total, () -> {
                IntStream.of(guessed).forEach(column -> profiles.get(column).add(found.get(column)));
                rejects.addAll(listed.subList(0, Math.min(listed.size(), MAX_LISTED_REJECTS - rejects.size())));
                rejectCount += rejected;
                firstEmptyRow = firstEmptyRow < 0 ? emptyRow : firstEmptyRow;
                firstSpanning = firstSpanning < 0 ? spanning : firstSpanning;
            });
        };
    }

    private List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        String file = text.file().name();
        if (firstEmptyRow >= 0) {
            warnings.add(file + ": rows of only delimiters were passed over, the first on line "
                    + text.linesAt(firstEmptyRow)[0] + ". The option keep_empty_rows settles it");
        }
        if (firstSpanning >= 0 && options.guessesQuoting) {
            warnings.add(
                    file + ": quotes join line " + text.linesAt(firstSpanning)[0]
                            + " with the next into one row, though each could be a row. The option quote settles it, as '' for none");
        }
        if (rejectCount > 0) {
            String fate = options.rejectsColumn == null
                    ? "dropped"
                    : "kept apart in the column " + Identifiers.quote(options.rejectsColumn);
            warnings.add(
                    file + ": " + rejectCount + (rejectCount == 1 ? " broken row was " : " broken rows were ") + fate);
            long[] lines = text.linesAt(
                    rejects.stream().mapToLong(RowAssembler.Reject::offset).toArray());
            for (int index = 0; index < lines.length; index++) {
                warnings.add(file + ", line " + lines[index] + ": "
                        + rejects.get(index).cause());
            }
        }
        return warnings;
    }
}
