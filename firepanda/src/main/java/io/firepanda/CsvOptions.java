package io.firepanda;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How to read or write CSV. It is immutable: each method gives a copy with one more setting. A reader guesses whatever is
 * not set. A setting that does not apply to a read, or to a write, is refused there.
 */
public final class CsvOptions extends FileOptions<CsvOptions> {
    private static final CsvOptions DEFAULTS = new CsvOptions(Map.of(), Map.of());

    private final Map<String, DataType> types;

    private CsvOptions(Map<String, String> values, Map<String, DataType> types) {
        super(values);
        this.types = types;
    }

    /** Nothing set. */
    public static CsvOptions defaults() {
        return DEFAULTS;
    }

    /** The ASCII character between fields. A writer's default is the comma. */
    public CsvOptions delimiter(char delimiter) {
        return option("delim", String.valueOf(delimiter));
    }

    /** For reading: a delimiter of up to eight bytes. */
    public CsvOptions delimiter(String delimiter) {
        return option("delim", delimiter);
    }

    /** For reading: the character that makes the rest of a line no data. */
    public CsvOptions comment(char mark) {
        return option("comment", String.valueOf(mark));
    }

    /** Whether the first row names the columns. A writer's default is that it does. */
    public CsvOptions header(boolean present) {
        return option("header", String.valueOf(present));
    }

    /** The texts that are NULL when they have no quotes, in place of the empty one. A writer takes only one. */
    public CsvOptions nullText(String... texts) {
        return option("nullstr", print(DataType.list(DataType.VARCHAR), List.of(texts)));
    }

    /** For reading: how many lines lie above the table. */
    public CsvOptions skipLines(int count) {
        return option("skip", String.valueOf(count));
    }

    /** For reading: the file's charset. */
    public CsvOptions encoding(Charset charset) {
        return option("encoding", charset.name());
    }

    /** For reading: a point or a comma. The other may then separate thousands. */
    public CsvOptions decimalSeparator(char separator) {
        return option("decimal_separator", String.valueOf(separator));
    }

    /** For reading: how dates are written, in the notation of {@code strptime}, such as {@code %d/%m/%Y}. */
    public CsvOptions dateFormat(String pattern) {
        return option("dateformat", pattern);
    }

    /** For reading: the names and types of all the columns, in order. */
    public CsvOptions schema(Schema schema) {
        return option("columns", print(schema.fields()));
    }

    /** For reading: the type of one column. The others' are still guessed. */
    public CsvOptions type(String column, DataType type) {
        Map<String, DataType> more = new TreeMap<>(types);
        more.put(column, type);
        return new CsvOptions(values(), more)
                .option(
                        "types",
                        print(more.entrySet().stream()
                                .map(entry -> new Field(entry.getKey(), entry.getValue()))
                                .toList()));
    }

    /** For reading: a broken row is no error, but a row of NULLs with its text in one more column, of this name. */
    public CsvOptions rejectsColumn(String name) {
        return option("rejects_column", name);
    }

    /** For writing: whether to make a file for a spreadsheet, in which text that starts like a formula stays text. */
    public CsvOptions spreadsheet(boolean enabled) {
        return option("spreadsheet", String.valueOf(enabled));
    }

    /** Any option of SQL's {@code read_csv} or {@code COPY}, by its name there, such as {@code option("quote", "'")}. */
    @Override
    public CsvOptions option(String name, String value) {
        return super.option(name, value);
    }

    @Override
    CsvOptions with(Map<String, String> all) {
        return new CsvOptions(all, types);
    }

    private static String print(List<Field> columns) {
        return print(
                DataType.struct(columns.stream()
                        .map(column -> new Field(column.name(), DataType.VARCHAR))
                        .toList()),
                columns.stream().map(column -> column.type().toString()).toList());
    }

    private static String print(DataType type, List<String> members) {
        return TextFormatter.format(new Value(type, members), ZoneOffset.UTC);
    }
}
