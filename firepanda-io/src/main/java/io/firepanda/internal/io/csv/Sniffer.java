package io.firepanda.internal.io.csv;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.name.Keywords;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.TextFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses from the start of a file whatever the options leave open of its layout. */
final class Sniffer {
    /** The delimiters that are tried. Of two that fit equally, the earlier is the less likely to be in the data. */
    static final String DELIMITERS = "\t|;,";

    private static final int HEAD_BYTES = 1 << 16;
    private static final int HEAD_GROWTH = 32;
    private static final int ENOUGH_LINES = 10;
    private static final Pattern SEPARATOR_LINE =
            Pattern.compile("\"?sep=([\\t -~])\"?[,;\\t|]*(\r\n|\r|\n)", Pattern.CASE_INSENSITIVE);

    private final TextFile text;
    private final ReadOptions options;
    private final CellClassifier cells;
    private final byte[] head;
    private final boolean isWhole;
    private final List<String> warnings = new ArrayList<>();
    private int start;
    private @Nullable String delimiter;

    private Sniffer(TextFile text, ReadOptions options, int headBytes) throws IOException {
        this.text = text;
        this.options = options;
        this.cells = new CellClassifier(options);
        this.head = text.head(headBytes);
        this.isWhole = head.length < headBytes;
        this.start = TextFile.markLength(head);
        this.delimiter = options.delimiter;
    }

    static Layout layout(TextFile text, ReadOptions options) throws IOException {
        for (int bytes = HEAD_BYTES; ; bytes *= HEAD_GROWTH) {
            Sniffer sniffer = new Sniffer(text, options, bytes);
            Sample sample = sniffer.bestSample();
            if (sniffer.isWhole
                    || sample.lines().size() >= ENOUGH_LINES
                    || (bytes > HEAD_BYTES && sample.lines().size() > 1)) {
                return sniffer.layout(sample);
            } else if (bytes >= Block.MAX_BYTES) {
                if (sample.lines().isEmpty()) {
                    throw text.errorAt(
                            sniffer.start,
                            "no record ends within the limit of " + (Block.MAX_BYTES >> 20)
                                    + " MB. It may lack a closing quote");
                }
                return sniffer.layout(sample);
            }
        }
    }

    private Sample bestSample() {
        skipPreamble();
        if (delimiter != null) {
            return sample(delimiter);
        }
        List<Sample> all = DELIMITERS
                .chars()
                .filter(letter -> letter != options.quote && letter != options.comment)
                .mapToObj(letter -> sample(Character.toString(letter)))
                .toList();
        // A delimiter that needs no title to fit beats any that would discard rows as titles.
        boolean fitsUntitled =
                all.stream().anyMatch(sample -> sample.titles() == 0 && sample.isConvincing() && sample.fitting() > 1);
        List<Sample> ranked = all.stream()
                .filter(sample -> sample.width() > 1 && !(fitsUntitled && sample.titles() > 0))
                .sorted(Comparator.comparingLong((Sample sample) -> sample.fitting() > 1 ? -sample.fitting() : 0)
                        .thenComparingInt(sample -> sample.fitting() > 1 ? 0 : -sample.width()))
                .toList();
        if (ranked.isEmpty()) {
            return oneColumn(all);
        }
        Sample best = ranked.get(0);
        if (ranked.size() > 1 && ranked.get(1).fitting() == best.fitting()) {
            warn("both " + describe(best) + " and " + describe(ranked.get(1))
                    + " fit as the delimiter, and the first was taken. The option delim settles it");
        }
        return best;
    }

    /** The first line has no delimiter, so whatever the others have of them is part of their one value. */
    private Sample oneColumn(List<Sample> all) {
        List<Sample> whole = all.stream()
                .filter(sample ->
                        sample.lines().stream().allMatch(line -> line.cells().size() == 1))
                .toList();
        List<Sample> split =
                all.stream().filter(sample -> !whole.contains(sample)).toList();
        if (!whole.isEmpty() && !split.isEmpty()) {
            warn("it was read as one column, since its first line has no delimiter, though a later one has "
                    + describe(split.get(0)) + ". The options delim and skip settle it");
        } else if (!whole.isEmpty() && isAligned(whole.get(0))) {
            warn("it was read as one column, though from line " + lineOf(whole.get(0))
                    + " on it has numbers with spaces between them. The options delim = ' ' and trim = true settle it");
        }
        return whole.isEmpty() ? all.get(all.size() - 1) : whole.get(whole.size() - 1);
    }

    /** Whether all lines of a column have as many words, several, and each after the first has a number among them. */
    private boolean isAligned(Sample sample) {
        List<String[]> words = sample.lines().stream()
                .map(line -> String.valueOf(line.cells().get(0)).strip().split(" +", -1))
                .toList();
        return words.size() > 1
                && !sample.hasQuotes()
                && words.stream().allMatch(line -> line.length > 1 && line.length == words.get(0).length)
                && words.stream()
                        .skip(1)
                        .allMatch(line -> Stream.of(line).anyMatch(word -> (cells.forms(word) & Forms.NUMBERS) != 0));
    }

    /** The line on which the table starts. */
    private long lineOf(Sample sample) {
        return text.linesAt(sample.table().get(0).start())[0];
    }

    private static String describe(Sample sample) {
        return sample.dialect().delimiter() == '\t'
                ? "a tab"
                : "'" + (char) sample.dialect().delimiter() + "'";
    }

    private void skipPreamble() {
        for (int line = 0; line < options.skippedLines && start < head.length; start++) {
            line += head[start] == '\n'
                            || (head[start] == '\r' && (start + 1 == head.length || head[start + 1] != '\n'))
                    ? 1
                    : 0;
        }
        Matcher separator = SEPARATOR_LINE.matcher(
                new String(head, start, Math.min(head.length - start, Byte.MAX_VALUE), StandardCharsets.ISO_8859_1));
        if (separator.lookingAt()) {
            delimiter = delimiter != null ? delimiter : separator.group(1);
            start += separator.end();
        }
    }

    private Sample sample(String candidate) {
        Sample sample = sample(options.dialect(candidate, !Boolean.FALSE.equals(options.trims)));
        sample = options.trims != null || sample.isSpaced() ? sample : sample(options.dialect(candidate, false));
        return options.guessesQuoting && sample.width() > 1 ? withBestQuoting(sample) : sample;
    }

    /**
     * A backslash escapes quotes if that mends all broken ones. Single quotes count only where there are no double
     * ones.
     */
    private Sample withBestQuoting(Sample usual) {
        if (usual.hasQuotes()) {
            Sample escaped =
                    usual.brokenCount() == 0 ? usual : sample(usual.dialect().quotedBy('"', '\\'));
            return escaped.brokenCount() == 0
                            && escaped.fitting() == escaped.table().size()
                    ? escaped
                    : usual;
        }
        for (int escape : new int[] {'\'', '\\'}) {
            Sample single = usual.lines().stream()
                            .flatMap(line -> line.cells().stream())
                            .anyMatch(cell -> cell != null && cell.startsWith("'"))
                    ? sample(usual.dialect().quotedBy('\'', escape))
                    : usual;
            if (single.hasQuotes()
                    && single.fitting() == single.table().size()
                    && single.lines().size() == usual.lines().size()
                    && (single.fitting() > usual.fitting() || (!options.isWidthGiven && single.hasQuotedColumn()))) {
                return single;
            }
        }
        return usual;
    }

    private Sample sample(Dialect dialect) {
        Sample sample = Sample.of(head, start, isWhole, dialect, options);
        return options.skippedLines >= 0 || Boolean.FALSE.equals(options.hasHeader)
                ? sample
                : sample.withTitles(
                        cells, options.padsWithNulls || options.ignoresErrors || options.rejectsColumn != null);
    }

    private Layout layout(Sample sample) {
        boolean hasHeader =
                !sample.table().isEmpty() && (options.hasHeader != null ? options.hasHeader : guessHeader(sample));
        List<String> names = new ArrayList<>(Collections.nCopies(width(sample), ""));
        int required = names.size();
        if (hasHeader) {
            Sample.Line header = sample.table().get(0);
            if (header.isBroken()) {
                throw text.errorAt(
                        header.start(),
                        "the quotes of the header do not pair. The options quote and escape say how fields are quoted");
            } else if (options.isWidthGiven && header.filledWidth() > names.size()) {
                throw text.errorAt(
                        header.start(),
                        "the header has " + header.filledWidth() + " fields, but the option columns has "
                                + names.size());
            }
            for (int column = 0; column < Math.min(names.size(), header.cells().size()); column++) {
                String name = Objects.requireNonNullElse(header.cells().get(column), "")
                        .strip();
                names.set(column, options.normalizesNames ? normalized(name) : name);
            }
            required = options.isWidthGiven ? required : Math.max(header.filledWidth(), 1);
            start = header.end();
        }
        if (options.names.size() > names.size() || options.typesByPosition.size() > names.size()) {
            throw new BindingException("The options name or type more columns than the " + names.size() + " of "
                    + text.file().name());
        }
        for (int column = 0; column < options.names.size(); column++) {
            names.set(column, options.names.get(column));
        }
        text.requireUtf8(head, start, 0);
        if (sample.titles() > 0) {
            Sample.Line title = sample.lines().get(0);
            long lines = lineOf(sample) - 1;
            warn("what lies above line " + (lines + 1) + " was passed over as a title: "
                    + TextFile.excerpt(head, title.start(), title.end() - 1) + ". The option skip = " + lines
                    + " settles it");
        }
        if (options.guessesQuoting && sample.dialect().quote() == '\'') {
            warn("its single quotes were taken to enclose values. The option quote settles it");
        }
        return new Layout(
                sample.dialect(),
                hasHeader || sample.titles() == 0
                        ? start
                        : sample.table().get(0).start(),
                names,
                options.padsWithNulls ? 1 : required,
                sample.hasComments(),
                warnings);
    }

    /**
     * As DuckDB has it: lower-case ASCII letters, digits and underscores, with one of those before a digit or a
     * keyword.
     */
    private static String normalized(String name) {
        String plain = Identifiers.fold(Normalizer.normalize(name, Normalizer.Form.NFKD)
                .replaceAll("[^\\w\\s]", "")
                .strip()
                .replaceAll("\\s+", "_"));
        return !plain.isEmpty() && (Character.isDigit(plain.charAt(0)) || Keywords.isKeyword(plain))
                ? "_" + plain
                : plain;
    }

    /** Where the names are given, a first row of text is a header only if it repeats them or cannot be of its columns' types. */
    private boolean guessHeader(Sample sample) {
        List<@Nullable String> first = sample.table().get(0).cells();
        if (!options.isWidthGiven) {
            boolean isHeader = sample.hasHeader(cells);
            // A header such as name,2030,2031 or 0,1,2 looks just like this.
            if (!isHeader
                    && options.names.isEmpty()
                    && (first.stream().anyMatch(cell -> cells.forms(cell) == 0)
                            || (first.size() > 1
                                    && sample.countsUp(0)
                                    && String.valueOf(first.get(0)).matches("0|\\d{4}")))) {
                warn("its first row was read as data, since line " + lineOf(sample)
                        + (sample.table().size() > 1
                                ? " has the types of the rows beneath it"
                                : " has a number or a date")
                        + ". The option header settles it");
            }
            return isHeader;
        }
        int count = Math.min(first.size(), options.names.size());
        return IntStream.range(0, count)
                        .allMatch(column -> options.names.get(column).equalsIgnoreCase(first.get(column)))
                || (sample.hasHeader(cells)
                        && IntStream.range(0, count)
                                .anyMatch(column ->
                                        !cells.casts(first.get(column), options.typesByPosition.get(column))));
    }

    private int width(Sample sample) {
        int width = sample.width();
        if (options.isWidthGiven || sample.table().isEmpty()) {
            width = Math.max(options.names.size(), 1);
        } else if (options.padsWithNulls) {
            width = sample.table().stream()
                    .mapToInt(line -> line.cells().size())
                    .max()
                    .orElse(width);
        }
        if (width > Columns.MAX_COUNT) {
            throw new LimitExceededException(
                    "The file " + text.file().name() + " has more than " + Columns.MAX_COUNT + " columns");
        }
        return width;
    }

    private void warn(String message) {
        warnings.add(text.file().name() + ": " + message);
    }
}
