package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The columns that come from where files lie: {@code filename}, and Hive's {@code key=value} folders. */
final class PathColumns {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final List<DataType> PARTITION_TYPES = List.of(DataType.BIGINT, DataType.DATE, DataType.TIMESTAMP);

    private PathColumns() {}

    /** Each column's name, and its value for each file. */
    static Map<String, List<Value>> of(List<DataFile> files, Options options) {
        Map<String, List<Value>> columns = new LinkedHashMap<>();
        if (options.flag("filename", false)) {
            columns.put(
                    "filename",
                    files.stream().map(file -> Value.varchar(file.name())).toList());
        }
        if (!options.flag("hive_partitioning", true)) {
            return columns;
        }
        List<SortedMap<String, String>> partitions =
                files.stream().map(PathColumns::partitions).toList();
        Set<String> keys = partitions.get(0).keySet();
        if (partitions.stream().allMatch(partition -> partition.keySet().equals(keys))) {
            for (String key : keys) {
                columns.put(
                        key,
                        typed(partitions.stream()
                                .map(partition -> requireNonNull(partition.get(key)))
                                .toList()));
            }
        } else if (options.has("hive_partitioning")) {
            throw new BindingException("With hive_partitioning, every file must lie in folders with the same keys as "
                    + files.get(0).name());
        }
        return columns;
    }

    private static SortedMap<String, String> partitions(DataFile file) {
        SortedMap<String, String> values = new TreeMap<>();
        Path folders = Path.of(file.name().isEmpty() ? "." : file.name()).getParent();
        for (int depth = 0; folders != null && depth < folders.getNameCount(); depth++) {
            String[] sides = folders.getName(depth).toString().split("=", -1);
            if (sides.length == 2 && !sides[0].isEmpty()) {
                values.put(unescape(sides[0]), unescape(sides[1]));
            }
        }
        return values;
    }

    private static String unescape(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** The values in the first type that prints them all back as they were written, so that {@code 007} stays text. */
    private static List<Value> typed(List<String> texts) {
        for (DataType type : PARTITION_TYPES) {
            List<Value> values =
                    texts.stream().flatMap(text -> exactly(text, type).stream()).toList();
            if (values.size() == texts.size()) {
                return values;
            }
        }
        return texts.stream()
                .map(text -> exactly(text, DataType.VARCHAR).orElseThrow())
                .toList();
    }

    private static Optional<Value> exactly(String text, DataType type) {
        if (text.equals(NULL_PARTITION)) {
            return Optional.of(Value.nullOf(type));
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Vector out = Vector.of(type);
        out.reset(1);
        return TextParser.of(type, ZoneOffset.UTC).parse(bytes, 0, bytes.length, out, 0)
                ? Optional.of(Value.at(out, 0))
                        .filter(value ->
                                TextFormatter.format(value, ZoneOffset.UTC).equals(text))
                : Optional.empty();
    }
}
