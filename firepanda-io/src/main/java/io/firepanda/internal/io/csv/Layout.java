package io.firepanda.internal.io.csv;

import java.util.List;

/**
 * Where a file's table lies, and how it is cut.
 *
 * @param start the offset of the first row
 * @param names one for each field of a row; empty where the file gives none
 * @param required how many fields a row must have
 * @param hasComments whether a record that starts with {@code #} and is no row of the table is passed over
 * @param warnings what was guessed in finding this
 */
record Layout(
        Dialect dialect, int start, List<String> names, int required, boolean hasComments, List<String> warnings) {
    int width() {
        return names.size();
    }
}
