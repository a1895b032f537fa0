package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Copies a frame of numbers into an array of rows. */
final class Matrices {
    private Matrices() {}

    @FunctionalInterface
    private interface BatchCopy {
        void copy(double[][] columns, int count, int firstRow);
    }

    static double[][] doubles(DataFrame frame) {
        double[][] matrix = new double[height(frame)][];
        forEachBatch(frame, DataType.DOUBLE, (columns, count, firstRow) -> {
            for (int row = 0; row < count; row++) {
                double[] values = new double[columns.length];
                for (int column = 0; column < values.length; column++) {
                    values[column] = columns[column][row];
                }
                matrix[firstRow + row] = values;
            }
        });
        return matrix;
    }

    static float[][] floats(DataFrame frame) {
        float[][] matrix = new float[height(frame)][];
        forEachBatch(frame, DataType.FLOAT, (columns, count, firstRow) -> {
            for (int row = 0; row < count; row++) {
                float[] values = new float[columns.length];
                for (int column = 0; column < values.length; column++) {
                    values[column] = (float) columns[column][row];
                }
                matrix[firstRow + row] = values;
            }
        });
        return matrix;
    }

    private static int height(DataFrame frame) {
        for (Field field : frame.schema().fields()) {
            if (!field.type().isNumeric() && !field.type().equals(DataType.BOOLEAN)) {
                throw new BindingException("A matrix holds numbers, but the column " + Identifiers.quote(field.name())
                        + " is " + field.type());
            }
        }
        if (frame.rowCount() >= Integer.MAX_VALUE) {
            throw new LimitExceededException("A frame of " + frame.rowCount() + " rows does not fit an array");
        }
        return (int) frame.rowCount();
    }

    /** Casts a batch at a time, which spares a second copy of the frame. */
    private static void forEachBatch(DataFrame frame, DataType type, BatchCopy action) {
        List<Field> fields = frame.schema().fields();
        int[] all = IntStream.range(0, fields.size()).toArray();
        Vector[] results = Vector.of(Collections.nCopies(all.length, type));
        double[][] columns = new double[all.length][];
        frame.query().session().call(operation -> {
            List<ScalarKernel> casts =
                    Lists.map(fields, field -> Casts.kernel(field.type(), type, false, operation.context()));
            for (int first = 0; first < frame.rowCount(); first += results[0].size()) {
                operation.context().checkCancelled();
                Vector[] batch = frame.held().read(first, all);
                for (int column : all) {
                    refuseNulls(batch[column], fields.get(column), first);
                    try {
                        Casts.apply(casts.get(column), batch[column], results[column]);
                    } catch (DataException e) {
                        throw new DataException(
                                e.getMessage() + ", in the column "
                                        + Identifiers.quote(fields.get(column).name()),
                                e);
                    }
                    columns[column] = results[column].asDoubles().values();
                }
                action.copy(columns, batch[0].size(), first);
            }
            return frame;
        });
    }

    private static void refuseNulls(Vector values, Field column, int firstRow) {
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            if (values.isNull(row)) {
                throw new DataException("A matrix cannot hold the NULL in row " + (firstRow + row) + " of the column "
                        + Identifiers.quote(column.name()) + ". Use dropNulls or fillNull first.");
            }
        }
    }
}
