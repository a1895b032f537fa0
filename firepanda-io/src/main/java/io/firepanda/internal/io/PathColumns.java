package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that come from where files lie: {@code filename}, and Hive's {@code key=value} folders. */
public final class PathColumns {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final List<DataType> PARTITION_TYPES = List.of(DataType.BIGINT, DataType.DATE, DataType.TIMESTAMP);

    private PathColumns() {}

    /** Each column's name, and its value for each file. A key that is among the stored columns takes that one's type. */
    static Map<String, List<Value>> of(List<DataFile> files, List<OpenFile> contents, Schema stored, Options options) {
        Map<String, List<Value>> columns = new LinkedHashMap<>();
        if (options.flag("filename", false)) {
            if (stored.indexOf("filename") >= 0) {
                throw new BindingException("The option filename adds a column that the files already have");
            }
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
                List<String> texts = Lists.map(partitions, partition -> requireNonNull(partition.get(key)));
                int column = stored.indexOf(key);
                columns.put(
                        key,
                        column < 0 || stored.field(column).type().equals(DataType.NULL)
                                ? typed(texts)
                                : IntStream.range(0, files.size())
                                        .mapToObj(index ->
                                                standIn(contents.get(index), stored.field(column), texts.get(index)))
                                        .toList());
            }
        } else if (options.has("hive_partitioning")) {
            throw new BindingException("With hive_partitioning, every file must lie in folders with the same keys as "
                    + files.get(0).name());
        }
        return columns;
    }

    /** The folder of a key's value, which is null for NULL. Its name is safe on any file system. */
    public static String folder(String key, @Nullable String value) {
        String name = escape(key) + "=" + (value == null ? NULL_PARTITION : escape(value));
        if (NULL_PARTITION.equals(value)) {
            name = name.replace("=_", "=%5F");
        }
        // A first dot would hide the folder, and Windows drops a last one.
        return name.replaceAll("^\\.|\\.$", "%2E");
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }

    /** The values are still escaped, since that tells NULL from the text that spells its mark. */
    private static SortedMap<String, String> partitions(DataFile file) {
        SortedMap<String, String> values = new TreeMap<>();
        String[] names = file.name().replace(File.separatorChar, '/').split("/", -1);
        for (int depth = 0; depth < names.length - 1; depth++) {
            String[] sides = names[depth].split("=", -1);
            if (sides.length == 2 && !sides[0].isEmpty()) {
                values.put(unescape(sides[0]), sides[1]);
            }
        }
        return values;
    }

    /** A folder's value of a column that some files store. It serves only for a file that does not. */
    private static Value standIn(OpenFile file, Field column, String text) {
        if (FilePart.position(file.schema(), column.name()) >= 0 || text.equals(NULL_PARTITION)) {
            return Value.nullOf(column.type());
        }
        Value value = TextParser.parse(unescape(text), column.type());
        if (value == null) {
            throw file.file()
                    .corrupt("its folder's value " + text + " does not fit the column " + column
                            + " of the other files");
        }
        return value;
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
        String plain = unescape(text);
        return Optional.ofNullable(TextParser.parse(plain, type))
                .filter(value -> TextFormatter.format(value, ZoneOffset.UTC).equals(plain));
    }
}
