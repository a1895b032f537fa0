package io.firepanda.internal.io.text;

import io.firepanda.internal.io.format.FieldNames;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names and types of a text file's columns. */
public final class Columns {
    /** The most columns that a file may have, and the most keys of a JSON object. */
    public static final int MAX_COUNT = 20_000;

    private static final String QUOTED = "'((?:[^'\\\\]++|\\\\.)*+)'";

    /** One member of a struct as it is printed. */
    private static final Pattern MEMBER =
            Pattern.compile("\\G(?:^\\{|, ?)" + QUOTED + ": ?(?:" + QUOTED + "|([^,}]+))(}$)?", Pattern.DOTALL);

    private Columns() {}

    /** Names that differ in more than letter case: an empty one is named by its position, and a repeat gets a number. */
    public static List<String> distinct(List<String> written) {
        int width = Integer.toString(Math.max(written.size() - 1, 0)).length();
        return FieldNames.distinct(
                written,
                position ->
                        "column" + "0".repeat(width - Integer.toString(position).length()) + position);
    }

    /** The columns of an option such as <code>{'id': 'BIGINT'}</code>; empty if it is not given. */
    public static List<Field> declared(Options options, String option) {
        String text = options.text(option);
        List<Field> fields = new ArrayList<>();
        if (text == null) {
            return fields;
        }
        Matcher member = MEMBER.matcher(text);
        while (member.find()) {
            String type = member.group(2) == null ? member.group(3) : member.group(2);
            fields.add(new Field(member.group(1).replaceAll("\\\\(.)", "$1"), options.type(type)));
            if (member.group(4) != null) {
                return fields;
            }
        }
        throw options.invalid(option, "a struct of type names, as in {'id': 'BIGINT'}");
    }
}
