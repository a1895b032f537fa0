package io.firepanda.internal.io.csv;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.text.TimePattern;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a read, checked. What is null or negative is left to be guessed. */
final class ReadOptions {
    /** DuckDB's other names for options. */
    private static final Map<String, String> ALIASES = Map.of(
            "separator",
            "delim",
            "null",
            "nullstr",
            "date_format",
            "dateformat",
            "timestamp_format",
            "timestampformat",
            "column_names",
            "names",
            "column_types",
            "types",
            "dtypes",
            "types");

    /** These tune DuckDB's reader, or allow what is always allowed here. */
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "files_to_sniff",
            "max_line_size",
            "maximum_line_size",
            "new_line",
            "parallel",
            "sample_size",
            "strict_mode");

    static final Set<String> NAMES = Stream.of(
                    ALIASES.keySet(),
                    WITHOUT_EFFECT,
                    TextFile.OPTIONS,
                    Set.of(
                            "all_varchar",
                            "auto_detect",
                            "buffer_size",
                            "columns",
                            "comment",
                            "dateformat",
                            "decimal_separator",
                            "delim",
                            "delimiter",
                            "escape",
                            "header",
                            "ignore_errors",
                            "keep_empty_rows",
                            "names",
                            "normalize_names",
                            "null_padding",
                            "nullstr",
                            "quote",
                            "rejects_column",
                            "sep",
                            "skip",
                            "thousands",
                            "timestampformat",
                            "trim",
                            "types"))
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    private static final int MAX_DELIMITER_BYTES = 8;

    /** As {@link Dialect#separator}. */
    final @Nullable String delimiter;

    final boolean guessesQuoting;
    final int comment;
    final boolean normalizesNames;
    final int quote;
    final int escape;
    final @Nullable Boolean trims;
    final @Nullable Boolean hasHeader;
    final int skippedLines;
    final List<String> nullTexts;
    final boolean padsWithNulls;
    final boolean keepsEmptyRows;
    final boolean ignoresErrors;
    final @Nullable String rejectsColumn;
    final boolean isAllText;
    final int decimalSeparator;
    final @Nullable TimePattern datePattern;
    final @Nullable TimePattern timestampPattern;

    /** Of the first columns. */
    final List<String> names;

    final List<DataType> typesByPosition;
    final List<Field> typesByName;

    /** Whether {@link #names} are all the columns. */
    final boolean isWidthGiven;

    ReadOptions(Options given) {
        Options options = given.withAliases(ALIASES);
        delimiter = separator(options);
        guessesQuoting = !options.has("quote") && !options.has("escape") && options.flag("auto_detect", true);
        comment = "".equals(options.text("comment")) ? Dialect.NO_QUOTE : letter(options, "comment", Dialect.NO_QUOTE);
        normalizesNames = options.flag("normalize_names", false);
        quote = "".equals(options.text("quote")) ? Dialect.NO_QUOTE : letter(options, "quote", '"');
        escape = "".equals(options.text("escape")) ? quote : letter(options, "escape", quote);
        if ((delimiter != null && delimiter.chars().anyMatch(letter -> letter == quote || letter == comment))
                || (comment == quote && comment != Dialect.NO_QUOTE)) {
            throw new BindingException("The delimiter, the quote and the comment's mark must differ");
        }
        trims = options.has("trim") ? options.flag("trim", false) : null;
        boolean detects = options.flag("auto_detect", true);
        hasHeader = options.has("header") || !detects ? options.flag("header", false) : null;
        skippedLines = (int) options.integer("skip", 0, Integer.MAX_VALUE, detects ? -1 : 0);
        nullTexts = options.has("nullstr") ? options.list("nullstr") : List.of("");
        padsWithNulls = options.flag("null_padding", false);
        ignoresErrors = options.flag("ignore_errors", false);
        rejectsColumn = options.text("rejects_column");
        isAllText = options.flag("all_varchar", !detects);
        decimalSeparator = letter(
                options,
                "decimal_separator",
                options.values().getOrDefault("thousands", "").isEmpty()
                        ? -1
                        : ".".equals(options.text("thousands")) ? ',' : '.');
        if (decimalSeparator >= 0 && decimalSeparator != '.' && decimalSeparator != ',') {
            throw options.invalid("decimal_separator", "'.' or ','");
        }
        datePattern = pattern(options.text("dateformat"));
        timestampPattern = pattern(options.text("timestampformat"));
        List<Field> columns = Columns.declared(options, "columns");
        isWidthGiven = !columns.isEmpty();
        if (isWidthGiven && (options.has("names") || options.has("types"))) {
            throw new BindingException(
                    "The option columns gives the names and the types, so it goes with neither of those options");
        }
        keepsEmptyRows = options.flag("keep_empty_rows", isWidthGiven);
        boolean areTypesNamed = options.values().getOrDefault("types", "").startsWith("{");
        typesByName = areTypesNamed ? Columns.declared(options, "types") : List.of();
        names = isWidthGiven ? new Schema(columns).names() : options.list("names");
        typesByPosition = isWidthGiven || areTypesNamed
                ? new Schema(columns).types()
                : options.list("types").stream().map(options::type).toList();
    }

    private static @Nullable String separator(Options options) {
        String text = options.text("delim", "sep", "delimiter");
        byte[] bytes = text == null ? null : text.replace("\\t", "\t").getBytes(StandardCharsets.UTF_8);
        if (bytes != null
                && (bytes.length == 0
                        || bytes.length > MAX_DELIMITER_BYTES
                        || IntStream.range(0, bytes.length).anyMatch(at -> Dialect.isLineEnd(bytes[at])))) {
            throw new UnsupportedFeatureException(
                    "The value '" + text + "' of the option delim is not supported: give 1 to " + MAX_DELIMITER_BYTES
                            + " bytes that are no line end");
        }
        return bytes == null ? null : new String(bytes, StandardCharsets.ISO_8859_1);
    }

    /** For writing. */
    static int delimiter(Options options, int otherwise) {
        String text = options.text("delim", "sep", "delimiter");
        return text == null ? otherwise : letter("delim", text);
    }

    static int letter(Options options, String name, int otherwise) {
        String text = options.text(name);
        return text == null ? otherwise : letter(name, text);
    }

    private static int letter(String name, String text) {
        if (text.equals("\\t")) {
            return '\t';
        } else if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE || Dialect.isLineEnd(text.charAt(0))) {
            throw new UnsupportedFeatureException(
                    "The value '" + text + "' of the option " + name + " is not supported: give one ASCII character");
        }
        return text.charAt(0);
    }

    private static @Nullable TimePattern pattern(@Nullable String text) {
        return text == null ? null : TimePattern.of(text);
    }

    Dialect dialect(String separator, boolean trimming) {
        return new Dialect(
                separator,
                quote,
                escape,
                comment,
                trimming && (!separator.startsWith(" ") || (trims != null && separator.length() == 1)));
    }

    /** How the cells of a column whose type is given are read. */
    CellConversion conversion(DataType type) {
        return new CellConversion(type, Math.max(decimalSeparator, CellConversion.AS_SQL), CellConversion.AS_SQL);
    }

    /** The type that the options give a column, or null. */
    @Nullable
    DataType typeOf(int column, String name) {
        if (column < typesByPosition.size()) {
            return typesByPosition.get(column);
        }
        return typesByName.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .map(Field::type)
                .findFirst()
                .orElse(isAllText ? DataType.VARCHAR : null);
    }
}
