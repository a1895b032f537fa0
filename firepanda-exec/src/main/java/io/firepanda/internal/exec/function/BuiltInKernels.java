package io.firepanda.internal.exec.function;

import io.firepanda.internal.exec.kernel.KernelCatalog;

/** Lists the families of kernels. */
public final class BuiltInKernels {
    private static final KernelCatalog CATALOG = create();

    private BuiltInKernels() {}

    public static KernelCatalog catalog() {
        return CATALOG;
    }

    private static KernelCatalog create() {
        return new KernelCatalog();
    }
}
