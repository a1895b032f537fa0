package io.firepanda.internal.sql.report;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a system table. */
public final class Listing {
    private static final Map<String, DataType> TYPES = Map.of(
            "",
            DataType.VARCHAR,
            "int",
            DataType.INTEGER,
            "long",
            DataType.BIGINT,
            "bool",
            DataType.BOOLEAN,
            "texts",
            DataType.list(DataType.VARCHAR),
            "longs",
            DataType.list(DataType.BIGINT),
            "map",
            DataType.map(DataType.VARCHAR, DataType.VARCHAR));

    private final Schema schema;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /**
     * The columns are parted by white space. Each is a VARCHAR, unless one of {@link #TYPES} follows it after a colon.
     */
    public Listing(String columns) {
        this.schema = new Schema(Stream.of(columns.strip().split("\\s+"))
                .map(column -> (column + ":").split(":", -1))
                .map(parts -> new Field(parts[0], requireNonNull(TYPES.get(parts[1]))))
                .toList());
    }

    /** Adds a row of strings, numbers, booleans and lists. If it is too short, it ends in NULLs. */
    public void add(@Nullable Object... values) {
        addAfter(List.of(), values);
    }

    /** Adds a row that starts with the values of a list. */
    public void addAfter(List<?> first, @Nullable Object... rest) {
        List<@Nullable Object> row = new ArrayList<>(first);
        Collections.addAll(row, rest);
        row.replaceAll(Listing::payload);
        row.addAll(Collections.nCopies(schema.size() - row.size(), null));
        rows.add(row);
    }

    private static @Nullable Object payload(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? 1L : 0L;
        } else if (value instanceof List<?> list) {
            return list.stream().map(Listing::payload).toList();
        }
        return value instanceof Number number ? (Object) number.longValue() : value;
    }

    public Schema schema() {
        return schema;
    }

    /** The rows, as payloads. */
    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    TableSource source() {
        return new ListedRows(schema, rows);
    }
}
