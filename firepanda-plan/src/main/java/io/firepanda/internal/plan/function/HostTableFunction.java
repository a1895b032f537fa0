package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.TableSource;
import java.util.List;
import java.util.Map;

/** A table function that the host program supplies. */
@FunctionalInterface
public interface HostTableFunction {
    /** @param options the named arguments, by folded name */
    TableSource call(List<Value> arguments, Map<String, Value> options);
}
