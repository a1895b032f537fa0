package io.firepanda.internal.io;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.function.UnaryOperator;

/** The engine's rules for columns whose types differ between files. This module cannot see its casts. */
public interface Widening {
    /** For a single file, which needs none. */
    Widening NONE = new Widening() {
        @Override
        public DataType common(DataType first, DataType second) {
            throw new IllegalStateException("One file has one type for a column");
        }

        @Override
        public UnaryOperator<Vector> cast(DataType from, DataType to, QueryContext context) {
            throw new IllegalStateException("One file has one type for a column");
        }
    };

    /** The type that UNION gives two columns. */
    DataType common(DataType first, DataType second);

    /** A cast for one thread. The vector that it gives lasts until the next call. */
    UnaryOperator<Vector> cast(DataType from, DataType to, QueryContext context);
}
