package io.firepanda.internal.exec.kernel;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.HostFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Finds the kernel of each function in the registry by its canonical name. */
public final class KernelCatalog {
    private final Map<String, Function<KernelCall, ScalarKernel>> scalars = new HashMap<>();
    private final Map<String, Function<KernelCall, Accumulator>> aggregates = new HashMap<>();

    public void addScalar(String name, Function<KernelCall, ScalarKernel> factory) {
        if (scalars.put(name, factory) != null) {
            throw new IllegalStateException(name + " has two kernels");
        }
    }

    public void addAggregate(String name, Function<KernelCall, Accumulator> factory) {
        if (aggregates.put(name, factory) != null) {
            throw new IllegalStateException(name + " has two accumulators");
        }
    }

    public boolean contains(String name) {
        return scalars.containsKey(name) || aggregates.containsKey(name);
    }

    public ScalarKernel scalar(String name, KernelCall call) {
        HostFunction hosted = JavaScalar.called(call.context(), name);
        if (hosted != null) {
            return new JavaKernel(hosted);
        } else if (call.result().equals(DataType.NULL) && call.types().contains(DataType.NULL)) {
            // A bare NULL left the call without a type, so there is nothing to compute.
            return (arguments, out, count) -> out.resetToNulls(count);
        }
        return requireNonNull(scalars.get(name), name).apply(call);
    }

    public Accumulator aggregate(String name, KernelCall call) {
        return requireNonNull(aggregates.get(name), name).apply(call);
    }
}
