package io.firepanda.internal.exec.function.list;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.types.DataType;
import java.util.List;

/** Sorts all of a batch's lists at once, by their row and then by value. NULLs come last unless the call says otherwise. */
final class ListSort implements NullTolerant {
    private final FlatElements flat;
    private final LongVector owners = new LongVector(DataType.INTEGER);
    private final Direction direction;
    private final boolean givesPositions;

    private ListSort(KernelCall call, Direction direction, boolean givesPositions) {
        this.flat = new FlatElements(call.type(0));
        this.direction = direction;
        this.givesPositions = givesPositions;
    }

    static void register(KernelCatalog catalog) {
        catalog.addScalar("list_sort", call -> new ListSort(call, direction(call), false));
        catalog.addScalar("list_grade_up", call -> new ListSort(call, direction(call), true));
        catalog.addScalar(
                "list_reverse_sort", call -> new ListSort(call, new Direction(true, nullsFirst(call, 1)), false));
    }

    private static Direction direction(KernelCall call) {
        return new Direction(
                chooses(call, 1, List.of("desc", "descending"), List.of("asc", "ascending", "default")),
                nullsFirst(call, 2));
    }

    private static boolean nullsFirst(KernelCall call, int position) {
        return chooses(
                call, position, List.of("nulls first", "nulls_first"), List.of("nulls last", "nulls_last", "default"));
    }

    private static boolean chooses(KernelCall call, int position, List<String> yes, List<String> no) {
        Value given = position < call.types().size() ? call.constant(position) : null;
        String word = given == null || given.isNull() ? no.get(0) : Identifiers.fold(given.asString());
        if (!yes.contains(word) && !no.contains(word)) {
            throw new BindingException(
                    "Expected '" + no.get(0) + "' or '" + yes.get(0) + "' as a sort order, not '" + word + "'");
        }
        return yes.contains(word);
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        flat.read(arguments[0].asList(), count);
        int size = flat.size();
        owners.reset(size);
        for (int at = 0; at < size; at++) {
            owners.values()[at] = flat.owners()[at];
        }
        int[] order =
                RowSorter.sort(new Vector[] {owners, flat.values()}, List.of(Direction.ASCENDING, direction), size);
        Vector elements = out.asList().elements();
        if (givesPositions) {
            elements.reset(size);
            for (int at = 0; at < size; at++) {
                elements.asLongs().values()[at] = order[at] - flat.start(flat.owners()[at]) + 1;
            }
        } else {
            elements.gather(flat.values(), order, size);
        }
        flat.copyShape(out.asList());
    }
}
