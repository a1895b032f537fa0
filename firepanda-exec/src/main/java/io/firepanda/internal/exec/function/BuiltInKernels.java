package io.firepanda.internal.exec.function;

import io.firepanda.internal.exec.function.aggregate.BasicAggregates;
import io.firepanda.internal.exec.function.json.JsonKernels;
import io.firepanda.internal.exec.function.list.ListKernels;
import io.firepanda.internal.exec.function.math.MathKernels;
import io.firepanda.internal.exec.function.operator.OperatorKernels;
import io.firepanda.internal.exec.function.statistic.StatisticAggregates;
import io.firepanda.internal.exec.function.string.StringKernels;
import io.firepanda.internal.exec.function.time.TimeKernels;
import io.firepanda.internal.exec.kernel.KernelCatalog;

/** Lists the families of kernels. */
public final class BuiltInKernels {
    private static final KernelCatalog CATALOG = create();

    private BuiltInKernels() {}

    public static KernelCatalog catalog() {
        return CATALOG;
    }

    private static KernelCatalog create() {
        KernelCatalog catalog = new KernelCatalog();
        BasicAggregates.register(catalog);
        OperatorKernels.register(catalog);
        StringKernels.register(catalog);
        TimeKernels.register(catalog);
        GeneralKernels.register(catalog);
        MathKernels.register(catalog);
        SequenceKernels.register(catalog);
        ListKernels.register(catalog);
        StructKernels.register(catalog);
        MapKernels.register(catalog);
        IdentifierKernels.register(catalog);
        JsonKernels.register(catalog);
        StatisticAggregates.register(catalog);
        return catalog;
    }
}
