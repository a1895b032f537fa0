package io.firepanda.internal.exec.kernel;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.HostFunction;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;

/** Runs the host program's function. What that throws becomes the cause of a {@link DataException}. */
record JavaKernel(HostFunction function) implements ScalarKernel {
    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        try {
            function.apply(arguments, out, count);
        } catch (Exception | StackOverflowError e) {
            QueryContext statement = Checkpoint.statement();
            if (statement != null) {
                statement.checkCancelled();
            }
            throw new DataException(
                    "The Java function " + Identifiers.quote(function.name()) + " failed: "
                            + (e instanceof FirepandaException ? e.getMessage() : e),
                    e);
        }
    }
}
