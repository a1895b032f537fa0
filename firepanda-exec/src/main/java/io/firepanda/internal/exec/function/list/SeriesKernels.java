package io.firepanda.internal.exec.function.list;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** {@code range} and {@code generate_series} as lists. Only the second includes its stop. */
final class SeriesKernels {
    private SeriesKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("range", call -> series(call, false));
        catalog.addScalar("generate_series", call -> series(call, true));
    }

    private static ScalarKernel series(KernelCall call, boolean isInclusive) {
        if (call.type(0).isInteger()) {
            return Row.kernel(row -> row.writeList(out -> integers(row, isInclusive, out.asLongs())));
        }
        ZoneId zone = call.type(0).equals(DataType.TIMESTAMPTZ)
                ? call.context().settings().timeZone()
                : ZoneOffset.UTC;
        return Row.kernel(row -> row.writeList(out -> timestamps(row, isInclusive, zone, out.asLongs())));
    }

    private static void integers(Row row, boolean isInclusive, LongVector out) {
        long start = row.argumentCount() == 1 ? 0 : row.getLong(0);
        long stop = row.getLong(1, row.getLong(0));
        long step = row.getLong(2, 1);
        if (step == 0 || !isBefore(start, stop, Long.signum(step), isInclusive)) {
            return;
        }
        long distance = (step > 0 ? stop - start : start - stop) - (isInclusive ? 0 : 1);
        long steps = Long.divideUnsigned(distance, Math.abs(step));
        int first = out.size();
        out.resize(SizeLimits.elements(steps < 0 ? Double.MAX_VALUE : first + 1.0 + steps));
        for (int index = 0; index <= steps; index++) {
            out.values()[first + index] = start + index * step;
        }
    }

    private static void timestamps(Row row, boolean isInclusive, ZoneId zone, LongVector out) {
        Interval step = row.getInterval(2);
        boolean rises = step.months() > 0 || step.days() > 0 || step.micros() > 0;
        boolean falls = step.months() < 0 || step.days() < 0 || step.micros() < 0;
        if (!Timestamps.isFinite(row.getLong(0)) || !Timestamps.isFinite(row.getLong(1)) || (rises && falls)) {
            throw new DataException("A series needs finite bounds, and a step whose parts all have one sign");
        }
        long value = row.getLong(0);
        while ((rises || falls) && isBefore(value, row.getLong(1), rises ? 1 : -1, isInclusive)) {
            int target = SizeLimits.elements(out.addRow());
            out.values()[target] = value;
            value = TimeZones.plus(value, step.months(), step.days(), step.micros(), zone);
        }
    }

    private static boolean isBefore(long value, long stop, int direction, boolean isInclusive) {
        return Long.compare(stop, value) * direction >= (isInclusive ? 0 : 1);
    }
}
