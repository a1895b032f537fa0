package io.firepanda.internal.compare;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the first difference between two tables, and puts it in words. */
public record FrameDiff(HeldTable expected, HeldTable actual, Leeway leeway) {
    private static final int SHOWN_CELL_WIDTH = 200;

    /** What may differ: the width of integers, and floating-point values by a relative or an absolute tolerance. */
    public record Leeway(boolean ignoresIntegerWidth, double relative, double absolute) {
        /** The type in which a column's values are compared. */
        public DataType comparedAs(DataType type) {
            if (!ignoresIntegerWidth) {
                return type;
            } else if (type.kind() == DataType.Kind.LIST) {
                return DataType.list(comparedAs(type.elementType()));
            } else if (type.kind() == DataType.Kind.ARRAY) {
                return DataType.array(comparedAs(type.elementType()), type.arrayLength());
            } else if (type.kind() == DataType.Kind.MAP) {
                return DataType.map(comparedAs(type.keyType()), comparedAs(type.valueType()));
            } else if (type.kind() == DataType.Kind.STRUCT) {
                return DataType.struct(Lists.map(type.fields(), this::comparedAs));
            }
            return type.isInteger() ? DataType.HUGEINT : type;
        }

        private Field comparedAs(Field field) {
            return new Field(field.name(), comparedAs(field.type()));
        }
    }

    public static Optional<String> ofSchemas(Schema expected, Schema actual, Leeway leeway) {
        return IntStream.range(0, Math.max(expected.size(), actual.size()))
                .filter(index -> index >= expected.size()
                        || index >= actual.size()
                        || !leeway.comparedAs(expected.field(index)).equals(leeway.comparedAs(actual.field(index))))
                .mapToObj(index -> "The frames differ in column " + index + ": expected " + field(expected, index)
                        + " but was " + field(actual, index) + sides(expected.toString(), actual.toString()))
                .findFirst();
    }

    /** For tables of one schema. */
    public Optional<String> ofRows() {
        int[] columns = IntStream.range(0, expected.schema().size()).toArray();
        long shared = Math.min(expected.rowCount(), actual.rowCount());
        for (long first = 0; first < shared; ) {
            Vector[] left = expected.read(first, columns);
            Vector[] right = actual.read(first, columns);
            int count = Math.min(left[0].size(), right[0].size());
            for (int row = 0; row < count; row++) {
                for (int column : columns) {
                    if (!isSame(left[column], right[column], row)) {
                        return Optional.of(inCell(first + row, column));
                    }
                }
            }
            first += count;
        }
        return expected.rowCount() == actual.rowCount()
                ? Optional.empty()
                : Optional.of("The frames differ from row " + shared + " on" + rowCounts() + rows(shared));
    }

    /** SQL's order holds a month equal to 30 days, which a test should tell apart. */
    private boolean isSame(Vector left, Vector right, int row) {
        boolean isPlain = !left.type().isNested() && left.type().kind() != DataType.Kind.INTERVAL;
        return (isPlain && left.compare(row, right, row) == 0) || isClose(left.get(row), right.get(row));
    }

    private boolean isClose(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Double first
                && right instanceof Double second
                && Double.isFinite(first)
                && Double.isFinite(second)) {
            return Math.abs(first - second)
                    <= Math.max(leeway.absolute(), leeway.relative() * Math.max(Math.abs(first), Math.abs(second)));
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            return first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(index -> isClose(first.get(index), second.get(index)));
        }
        return Objects.equals(left, right);
    }

    private String inCell(long row, int column) {
        return "The frames differ at row " + row + ", column "
                + Identifiers.quote(expected.schema().field(column).name())
                + ": expected " + cells(expected, row).get(column) + " but was "
                + cells(actual, row).get(column)
                + (expected.rowCount() == actual.rowCount() ? "" : rowCounts()) + rows(row);
    }

    private String rowCounts() {
        return "; the row count should be " + expected.rowCount() + " but was " + actual.rowCount();
    }

    private String rows(long row) {
        return sides(row(expected, row), row(actual, row));
    }

    private static String row(HeldTable table, long row) {
        return row < table.rowCount() ? "(" + String.join(", ", cells(table, row)) + ")" : "no row";
    }

    private static List<String> cells(HeldTable table, long row) {
        List<String> shown = new ArrayList<>();
        new TableText(table).forEachRow(row, row + 1, cells -> {
            for (String cell : cells) {
                String quote = table.schema().field(shown.size()).type().equals(DataType.VARCHAR) ? "'" : "";
                shown.add(cell == null ? "NULL" : quote + TableText.shown(cell, SHOWN_CELL_WIDTH) + quote);
            }
        });
        return shown;
    }

    private static String field(Schema schema, int index) {
        return index < schema.size() ? schema.field(index).toString() : "no column";
    }

    private static String sides(String expected, String actual) {
        return "\nexpected: " + expected + "\n  actual: " + actual;
    }
}
