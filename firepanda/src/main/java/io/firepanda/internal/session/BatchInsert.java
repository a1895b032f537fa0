package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs a one-row INSERT for many sets of parameters, as an INSERT of a table of them. */
public record BatchInsert(Operation operation, SqlStatement statement, Parameters parameters) {
    /** Few enough for one worker to read, so that a sequence numbers them in their order. */
    private static final int SLICE_ROWS = Scan.MORSEL_ROWS / 2;

    /** The sets of parameters. */
    public interface Parameters {
        int size();

        /** The value of one, which is to be cast to a type. */
        Value get(int row, int parameter, DataType target);
    }

    Outcome run() {
        List<Table> returned = new ArrayList<>();
        try {
            for (int from = 0; from < parameters.size(); from += SLICE_ROWS) {
                Optional.ofNullable(insert(from, Math.min(SLICE_ROWS, parameters.size() - from))
                                .rows())
                        .ifPresent(returned::add);
            }
            return new Outcome(
                    returned.isEmpty() ? null : Table.concat(returned.get(0).schema(), returned), parameters.size());
        } finally {
            returned.forEach(Table::release);
        }
    }

    /** A parameter gets a column for each type that its values have, so that each is cast just as it would be alone. */
    private Outcome insert(int from, int count) {
        List<DataType> targets = statement.batchTypes(operation.catalog());
        if (targets == null) {
            throw new BindingException("The table was altered while the batch ran");
        }
        List<Vector> columns = new ArrayList<>();
        List<List<Integer>> positions = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int parameter = 0; parameter < targets.size(); parameter++) {
            operation.context().checkCancelled();
            Map<DataType, Vector> byType = new HashMap<>();
            for (int row = 0; row < count; row++) {
                Value value = parameters.get(from + row, parameter, targets.get(parameter));
                byType.computeIfAbsent(value.type(), type -> {
                            Vector nulls = Vector.of(type);
                            nulls.resetToNulls(count);
                            return nulls;
                        })
                        .set(row, value.payload());
            }
            positions.add(IntStream.range(columns.size(), columns.size() + byType.size())
                    .boxed()
                    .toList());
            columns.addAll(byType.values());
            for (DataType type : byType.keySet()) { // The name shows in the error of a failed cast.
                fields.add(new Field("parameter " + (parameter + 1), type));
            }
        }
        Table rows = Table.of(
                new Schema(fields),
                columns.toArray(Vector[]::new),
                count,
                operation.context().memory());
        try {
            return new Commands(operation).run(statement.bindBatch(operation.catalog(), rows, positions));
        } finally {
            rows.release();
        }
    }
}
