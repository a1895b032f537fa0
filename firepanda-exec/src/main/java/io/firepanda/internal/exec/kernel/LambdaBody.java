package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.List;

/** The lambda argument of a call, ready to run. */
public interface LambdaBody {
    /** The types of the parameters, as many as the lambda was written with. */
    List<DataType> parameterTypes();

    /**
     * Evaluates the body on {@code count} rows of parameters. The result lasts until the next call.
     *
     * @param outerRows for each of those rows, the row of the enclosing call whose columns the body sees
     */
    Vector apply(Vector[] parameters, int[] outerRows, int count);
}
