package io.firepanda.internal.exec.function;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongBiFunction;

/** The functions that read and move a sequence. */
final class SequenceKernels {
    private SequenceKernels() {}

    static void register(KernelCatalog catalog) {
        add(catalog, "nextval", (sequence, row) -> sequence.next());
        add(catalog, "currval", (sequence, row) -> {
            Long last = sequence.last();
            if (last == null) {
                throw new DataException(
                        "The sequence " + Identifiers.quote(row.getString(0)) + " has given no number yet");
            }
            return last;
        });
        add(catalog, "setval", (sequence, row) -> {
            sequence.set(row.getLong(1), row.getLong(2, 1) != 0);
            return row.getLong(1);
        });
    }

    private static void add(KernelCatalog catalog, String name, ToLongBiFunction<Sequence, Row> body) {
        catalog.addScalar(name, call -> {
            Map<String, Sequence> known = new HashMap<>();
            return Row.kernel(row -> row.setLong(
                    body.applyAsLong(known.computeIfAbsent(row.getString(0), call.context()::sequence), row)));
        });
    }
}
