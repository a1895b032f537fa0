package io.firepanda.internal.io.parquet.schema;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.binary.TypeHints;
import io.firepanda.internal.io.format.FieldNames;
import io.firepanda.internal.io.parquet.schema.Column.Levels;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Turns a footer's flat list of schema elements into columns. */
public final class SchemaReader {
    static final int MAX_DEPTH = 200;

    private final boolean isBinaryText;
    private final boolean isExact;
    private final boolean hasInfinities;

    /** By the position of a leaf, the unit of those that are durations. */
    private final Map<Integer, Column.Meaning> durations = new HashMap<>();

    /** For the elements that have one. */
    private final Map<SchemaElement, String> hints = new IdentityHashMap<>();

    private int leaves;

    private record Node(SchemaElement element, List<String> path, List<Node> children) {
        boolean isRepeated() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }
    }

    private SchemaReader(boolean isBinaryText, boolean isExact, boolean hasInfinities) {
        this.hasInfinities = hasInfinities;
        this.isExact = isExact;
        this.isBinaryText = isBinaryText;
    }

    /**
     * A row of the file, whose fields are its columns.
     *
     * @param isBinaryText whether a byte array without an annotation is VARCHAR
     * @param isExact whether to keep the types that are otherwise read as the nearest older one
     */
    public static Column.StructOf read(FileMetaData footer, boolean isBinaryText, boolean isExact) {
        List<SchemaElement> elements = footer.getSchema();
        Iterator<SchemaElement> rest = elements.iterator();
        Node root = tree(rest, null);
        if (rest.hasNext() || root.children().isEmpty()) {
            throw new DataException("its schema is damaged or has no columns");
        }
        SchemaReader reader = new SchemaReader(
                isBinaryText,
                isExact,
                Objects.toString(footer.getCreated_by(), "").matches("(?s)(DuckDB|firepanda).*"));
        Map<String, String> noted = new HashMap<>();
        if (footer.isSetKey_value_metadata()) {
            footer.getKey_value_metadata().forEach(entry -> noted.put(entry.getKey(), entry.getValue()));
        }
        String arrowSchema = noted.get(ArrowDurations.KEY);
        if (isExact && arrowSchema != null) {
            reader.durations.putAll(ArrowDurations.of(
                    arrowSchema,
                    root.children().stream()
                            .map(child -> child.element().getName())
                            .toList(),
                    elements.stream()
                            .filter(element -> element.getNum_children() <= 0)
                            .count()));
        }
        for (int index = 0; isExact && index < elements.size(); index++) {
            String hint = noted.get(hintKey(index));
            if (hint != null) {
                reader.hints.put(elements.get(index), hint);
            }
        }
        return reader.struct(root, new Levels(0, 0, 0));
    }

    /** The key of the hint for a schema's element. */
    static String hintKey(int element) {
        return TypeHints.KEY + "." + element;
    }

    private static Node tree(Iterator<SchemaElement> rest, @Nullable List<String> parent) {
        if (!rest.hasNext()) {
            throw new DataException("its schema ends early");
        }
        SchemaElement element = rest.next();
        List<String> path = new ArrayList<>();
        if (parent != null) {
            path.addAll(parent);
            path.add(element.getName());
        }
        if (path.size() > MAX_DEPTH) {
            throw new LimitExceededException("A Parquet schema cannot be more than " + MAX_DEPTH + " levels deep");
        }
        List<Node> children = new ArrayList<>();
        while (children.size() < element.getNum_children()) {
            children.add(tree(rest, path));
        }
        return new Node(element, List.copyOf(path), children);
    }

    /** A node with its repetition. One that repeats outside a LIST or a MAP is a list all the same. */
    private Column field(Node node, Levels parent) {
        if (node.isRepeated()) {
            return list(parent, content(node, inside(parent)));
        } else if (node.element().getRepetition_type() == null) {
            throw new DataException("its column " + String.join(".", node.path()) + " has no repetition");
        }
        boolean isOptional = node.element().getRepetition_type() == FieldRepetitionType.OPTIONAL;
        return content(node, new Levels(parent.depth(), parent.slot(), parent.defined() + (isOptional ? 1 : 0)));
    }

    private Column content(Node node, Levels levels) {
        SchemaElement element = node.element();
        if (element.isSetLogicalType() && element.getLogicalType().isSetVARIANT()) {
            throw new UnsupportedFeatureException(
                    "The Parquet type VARIANT of the column " + String.join(".", node.path()) + " is not supported");
        } else if (node.children().isEmpty()) {
            int index = leaves++;
            return new LeafTypes(element, index, node.path(), levels, isExact, hasInfinities)
                    .leaf(isBinaryText, hints.get(element), durations.get(index));
        }
        Node repeated = node.children().get(0);
        if (node.children().size() > 1 || !repeated.isRepeated()) {
            return struct(node, levels);
        } else if (isList(element)) {
            Levels inside = inside(levels);
            Column member =
                    isWrapper(repeated, node) ? field(repeated.children().get(0), inside) : content(repeated, inside);
            return new Column.ListOf(TypeHints.apply(hints.get(element), DataType.list(member.type())), levels, member);
        }
        return isMap(element) && !repeated.children().isEmpty() ? map(repeated, levels) : struct(node, levels);
    }

    /** Whether a LIST has the standard three levels. In older files, the repeated node is itself the element. */
    private static boolean isWrapper(Node repeated, Node list) {
        String name = repeated.element().getName();
        return repeated.children().size() == 1
                && !repeated.children().get(0).isRepeated()
                && !name.equals("array")
                && !name.equals(list.element().getName() + "_tuple");
    }

    private Column map(Node entry, Levels levels) {
        Levels inside = inside(levels);
        if (entry.children().size() == 1) {
            return list(levels, field(entry.children().get(0), inside));
        } else if (entry.children().size() > 2) {
            return list(levels, struct(entry, inside));
        }
        Column.StructOf pair = struct(entry, inside, List.of("key", "value"));
        return isExact
                ? new Column.ListOf(
                        DataType.map(
                                pair.fields().get(0).type(),
                                pair.fields().get(1).type()),
                        levels,
                        pair)
                : list(levels, pair);
    }

    private Column.StructOf struct(Node node, Levels levels) {
        return struct(
                node,
                levels,
                FieldNames.distinct(node.children().stream()
                        .map(child -> child.element().getName())
                        .toList()));
    }

    private Column.StructOf struct(Node node, Levels levels, List<String> names) {
        List<Column> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Node child : node.children()) {
            Column column = field(child, levels);
            fields.add(new Field(names.get(columns.size()), column.type()));
            columns.add(column);
        }
        return new Column.StructOf(DataType.struct(fields), levels, List.copyOf(columns));
    }

    private static Column list(Levels levels, Column element) {
        return new Column.ListOf(DataType.list(element.type()), levels, element);
    }

    private static Levels inside(Levels list) {
        return new Levels(list.depth() + 1, list.defined() + 1, list.defined() + 1);
    }

    private static boolean isList(SchemaElement element) {
        return element.getConverted_type() == ConvertedType.LIST
                || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    }

    private static boolean isMap(SchemaElement element) {
        return element.getConverted_type() == ConvertedType.MAP
                || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    }
}
