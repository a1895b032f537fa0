package io.firepanda.internal.plan.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses a function's signature for a call. */
@FunctionalInterface
public interface Typing {
    /** The signature, or null if none fits. It may instead throw a binding error that says more. */
    @Nullable
    Signature resolve(List<Argument> arguments);
}
