package io.firepanda;

import java.util.Map;

/** How to read or write an {@code .xlsx} workbook. */
public final class ExcelOptions extends FileOptions<ExcelOptions> {
    private static final ExcelOptions DEFAULTS = new ExcelOptions(Map.of());

    private ExcelOptions(Map<String, String> values) {
        super(values);
    }

    /** Nothing set. */
    public static ExcelOptions defaults() {
        return DEFAULTS;
    }

    /** The name of the sheet. A reader's default is the first. */
    public ExcelOptions sheet(String name) {
        return option("sheet", name);
    }

    /** For reading: the cells to read, such as {@code B2:F100}. */
    public ExcelOptions range(String cells) {
        return option("range", cells);
    }

    /** Whether the first row names the columns. A writer's default is that it does. */
    public ExcelOptions header(boolean present) {
        return flag("header", present);
    }

    /** For reading: whether every column is VARCHAR, with no type guessed. */
    public ExcelOptions allVarchar(boolean enabled) {
        return flag("all_varchar", enabled);
    }

    /** For reading: whether a cell that does not fit its column's type is NULL, and no error. */
    public ExcelOptions ignoreErrors(boolean enabled) {
        return flag("ignore_errors", enabled);
    }

    /** Like every Java writer, and unlike COPY of a workbook, it has a header unless it is told otherwise. */
    Map<String, String> forWriting() {
        return (values().containsKey("header") ? this : header(true)).values();
    }

    @Override
    ExcelOptions with(Map<String, String> all) {
        return new ExcelOptions(all);
    }
}
