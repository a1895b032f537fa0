package io.firepanda.internal.exec.function.list;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code list_aggregate}: runs an aggregate's own accumulator, with each list as a group. */
final class ListAggregate implements ScalarKernel {
    /** The list and the aggregate's name come before the aggregate's further arguments. */
    private static final int FIRST_EXTRA = 2;

    private final Supplier<Accumulator> accumulators;
    private final boolean skipsNulls;
    private final FlatElements flat;
    private final Vector[] operands;
    private final Scratch pickedElements = new Scratch();
    private final Scratch owners = new Scratch();

    ListAggregate(KernelCatalog catalog, KernelCall call) {
        AggregateFunction function = FunctionRegistry.builtIn()
                .aggregate(Identifiers.fold(requireNonNull(call.constant(1)).asString()));
        List<DataType> types =
                new ArrayList<>(call.types().subList(1, call.types().size()));
        List<@Nullable Value> constants =
                new ArrayList<>(call.constants().subList(1, call.types().size()));
        types.set(0, call.type(0).elementType());
        constants.set(0, null);
        KernelCall inner = new KernelCall(types, constants, call.result(), call.context(), null);
        accumulators = () -> catalog.aggregate(function.name(), inner);
        skipsNulls = function.nullRule() == NullRule.STRICT;
        flat = new FlatElements(call.type(0));
        operands = Vector.of(types);
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        flat.read(arguments[0].asList(), count);
        Accumulator accumulator = accumulators.get();
        accumulator.ensureGroups(count);
        if (operands.length > 1 || (skipsNulls && flat.values().mayHaveNulls())) {
            OutOfLine.run(() -> updateWithSome(accumulator, arguments));
        } else if (flat.size() > 0) {
            OutOfLine.run(() -> accumulator.update(new Vector[] {flat.values()}, flat.owners(), flat.size()));
        }
        OutOfLine.run(() -> accumulator.finish(0, count, out));
        out.addNulls(arguments[0]);
    }

    private void updateWithSome(Accumulator accumulator, Vector[] arguments) {
        int[] picks = pickedElements.ints(flat.size());
        int[] groups = owners.ints(flat.size());
        int picked = 0;
        for (int element = 0; element < flat.size(); element++) {
            if (!skipsNulls || !hasNull(arguments, element)) {
                picks[picked] = element;
                groups[picked++] = flat.owners()[element];
            }
        }
        operands[0].gather(flat.values(), picks, picked);
        for (int position = FIRST_EXTRA; position < arguments.length; position++) {
            operands[position - 1].gather(arguments[position], groups, picked);
        }
        if (picked > 0) {
            accumulator.update(operands, groups, picked);
        }
    }

    private boolean hasNull(Vector[] arguments, int element) {
        boolean found = flat.values().isNull(element);
        for (int position = FIRST_EXTRA; position < arguments.length; position++) {
            found |= arguments[position].isNull(flat.owners()[element]);
        }
        return found;
    }
}
