package io.firepanda.internal.excel;

import io.firepanda.internal.io.format.Options;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code read_xlsx}, with DuckDB's defaults.
 *
 * @param sheet null for the first one
 * @param range null if it is to be found from the cells
 * @param header null if it is to be guessed
 */
record ReadOptions(
        @Nullable String sheet,
        @Nullable CellRange range,
        @Nullable Boolean header,
        boolean allVarchar,
        boolean ignoreErrors,
        boolean stopAtEmpty,
        boolean emptyAsVarchar) {
    static final Set<String> NAMES =
            Set.of("all_varchar", "empty_as_varchar", "header", "ignore_errors", "range", "sheet", "stop_at_empty");

    static ReadOptions of(Options options) {
        String written = options.text("range");
        CellRange range = written == null ? null : CellRange.parse(written);
        if (written != null && range == null) {
            throw options.invalid("range", "cells from top left to bottom right, such as A1:C20, A5:Z or E:Z");
        }
        return new ReadOptions(
                options.text("sheet"),
                range,
                options.has("header") ? options.flag("header", false) : null,
                options.flag("all_varchar", false),
                options.flag("ignore_errors", false),
                options.flag("stop_at_empty", range == null),
                options.flag("empty_as_varchar", false));
    }
}
