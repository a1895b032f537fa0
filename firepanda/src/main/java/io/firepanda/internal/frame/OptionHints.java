package io.firepanda.internal.frame;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Readers name options as SQL does. This tells a Java caller the method that sets the one which a message names. */
final class OptionHints {
    private static final Pattern NAMED = Pattern.compile("(?:[Tt]he options?|[Ww]ith) ([a-z_]+)");

    private static final Map<String, String> CLASSES =
            Map.of("csv", "CsvOptions", "json", "JsonOptions", "parquet", "ParquetOptions", "xlsx", "ExcelOptions");

    /** The methods of {@code CsvOptions} that are not named as their options are. */
    private static final Map<String, String> CSV_METHODS = Map.of(
            "columns",
            "schema",
            "dateformat",
            "dateFormat",
            "decimal_separator",
            "decimalSeparator",
            "delim",
            "delimiter",
            "nullstr",
            "nullText",
            "rejects_column",
            "rejectsColumn",
            "skip",
            "skipLines",
            "types",
            "type");

    private static final Set<String> CSV_NAMESAKES = Set.of("comment", "encoding", "header");

    private OptionHints() {}

    static String forJava(String message, String format) {
        String owner = CLASSES.get(format);
        String option = NAMED.matcher(message)
                .results()
                .filter(found ->
                        found.group().contains("option") || found.group(1).equals("union_by_name"))
                .reduce((earlier, later) -> later)
                .map(found -> found.group(1))
                .orElse(null);
        return owner == null || option == null
                ? message
                : message + " (in Java, " + owner + "." + method(option, format) + ")";
    }

    private static String method(String option, String format) {
        if (option.equals("union_by_name")) {
            return "unionByName";
        } else if (format.equals("csv") && (CSV_METHODS.containsKey(option) || CSV_NAMESAKES.contains(option))) {
            return CSV_METHODS.getOrDefault(option, option);
        }
        return "option(\"" + option + "\", ...)";
    }
}
