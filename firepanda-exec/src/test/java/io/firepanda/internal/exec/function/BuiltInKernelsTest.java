package io.firepanda.internal.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import org.junit.jupiter.api.Test;

class BuiltInKernelsTest {
    @Test
    void everyRegisteredFunctionHasAKernel() {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        assertThat(registry.names().stream()
                        .map(registry::find)
                        .filter(function -> function instanceof ScalarFunction || function instanceof AggregateFunction)
                        .map(FunctionDefinition::name))
                .isNotEmpty()
                .allMatch(BuiltInKernels.catalog()::contains);
    }
}
