package io.firepanda.internal.exec.function.time;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;

/** Lists the kernels on dates and times. */
public final class TimeKernels {
    private TimeKernels() {}

    public static void register(KernelCatalog catalog) {
        DatePartKernels.register(catalog);
        TruncationKernels.register(catalog);
        DifferenceKernels.register(catalog);
        ConstructorKernels.register(catalog);
        TimeTextKernels.register(catalog);
        for (DatePart unit : DatePart.units()) {
            catalog.addScalar(unit.constructorName(), Row.each(row -> interval(row, unit)));
        }
    }

    private static void interval(Row row, DatePart unit) {
        if (row.argument(0) instanceof DoubleVector) {
            double micros = Math.rint(row.getDouble(0) * unit.micros());
            if (!(micros >= -0x1p63 && micros < 0x1p63)) {
                throw outOfRange(row.getDouble(0), unit);
            }
            row.setInterval(0, 0, (long) micros);
            return;
        }
        long count = row.getLong(0);
        try {
            row.setInterval(
                    Math.multiplyExact(count, unit.months()),
                    Math.multiplyExact(count, unit.micros() / Timestamps.MICROS_PER_DAY),
                    Math.multiplyExact(count, unit.micros() % Timestamps.MICROS_PER_DAY));
        } catch (ArithmeticException overflow) {
            throw outOfRange(count, unit);
        }
    }

    private static DataException outOfRange(Number count, DatePart unit) {
        return new DataException("An INTERVAL of " + count + " times one " + unit.functionName() + " is out of range");
    }
}
