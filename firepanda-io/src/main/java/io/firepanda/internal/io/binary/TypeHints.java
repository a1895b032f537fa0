package io.firepanda.internal.io.binary;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What firepanda notes in a file about a type that the format has no form for, so that it reads back as that type.
 */
public final class TypeHints {
    /** The key of a hint in a column's metadata, or the start of that key in a file's. */
    public static final String KEY = "firepanda.type";

    private static final DataType LABELS = DataType.list(DataType.VARCHAR);
    private static final String ENUM = "ENUM ";
    private static final String ARRAY = "ARRAY ";

    private TypeHints() {}

    /** Null for a type that needs none. */
    public static @Nullable String of(DataType type) {
        if (type.kind() == DataType.Kind.ENUM) {
            return ENUM + TextFormatter.format(new Value(LABELS, type.labels()), ZoneOffset.UTC);
        }
        return type.kind() == DataType.Kind.ARRAY
                ? ARRAY + type.arrayLength()
                : type.equals(DataType.TIMESTAMP_S) || type.equals(DataType.TIMESTAMP_MS) ? type.toString() : null;
    }

    /**
     * The type that was written. A hint that does not suit the stored type, as after another program's change, is
     * passed over.
     */
    public static DataType apply(@Nullable String hint, DataType stored) {
        if (hint == null) {
            return stored;
        } else if (stored.kind() == DataType.Kind.LIST && hint.matches(ARRAY + "[1-9]\\d{0,5}")) {
            return DataType.array(stored.elementType(), Integer.parseInt(hint.substring(ARRAY.length())));
        } else if (stored.equals(DataType.VARCHAR) && hint.startsWith(ENUM)) {
            Value labels = TextParser.parse(hint.substring(ENUM.length()), LABELS);
            return labels != null && labels.payload() instanceof List<?> all
                    ? DataType.enumOf(
                            all.stream().map(String::valueOf).distinct().toList())
                    : stored;
        }
        return Stream.of(DataType.TIMESTAMP_S, DataType.TIMESTAMP_MS)
                .filter(type -> stored.equals(DataType.TIMESTAMP) && hint.equals(type.toString()))
                .findFirst()
                .orElse(stored);
    }
}
