package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.exec.kernel.KernelCatalog;

/** Lists the kernels on text. */
public final class StringKernels {
    private StringKernels() {}

    public static void register(KernelCatalog catalog) {
        SearchKernels.register(catalog);
        SubstringKernels.register(catalog);
    }
}
