package io.firepanda.internal.io.csv;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.text.TimePattern;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options of a read, checked. What is null or negative is left to be guessed. */
final class ReadOptions {
    static final Set<String> NAMES = Set.of(
            "all_varchar",
            "auto_detect",
            "buffer_size",
            "columns",
            "compression",
            "dateformat",
            "decimal_separator",
            "delim",
            "delimiter",
            "encoding",
            "escape",
            "header",
            "ignore_errors",
            "keep_empty_rows",
            "names",
            "null_padding",
            "nullstr",
            "quote",
            "rejects_column",
            "sample_size",
            "sep",
            "skip",
            "timestampformat",
            "trim",
            "types");

    final int delimiter;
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

    ReadOptions(Options options) {
        delimiter = delimiter(options, -1);
        quote = "".equals(options.text("quote")) ? Dialect.NO_QUOTE : letter(options, "quote", '"');
        escape = "".equals(options.text("escape")) ? quote : letter(options, "escape", quote);
        if (delimiter == quote) {
            throw new BindingException("The delimiter and the quote must differ");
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
        decimalSeparator = letter(options, "decimal_separator", -1);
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

    Dialect dialect(int chosenDelimiter, boolean trimming) {
        return new Dialect((byte) chosenDelimiter, quote, escape, trimming && chosenDelimiter != ' ');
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
