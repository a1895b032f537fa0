package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call site when its kernel is made.
 *
 * @param types the types of the arguments, but for a lambda
 * @param constants for each of them, its value if it is the same on every row, and otherwise null
 */
public record KernelCall(
        List<DataType> types,
        List<@Nullable Value> constants,
        DataType result,
        QueryContext context,
        @Nullable LambdaBody lambda) {
    public DataType type(int argument) {
        return types.get(argument);
    }

    public @Nullable Value constant(int argument) {
        return constants.get(argument);
    }
}
