package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.util.List;

/** What the tasks of a stage do with their rows. */
public interface TaskOutput extends Serializable {
    /** The result of a writer that has nothing to say. */
    Serializable NOTHING = "";

    /** How many partitions its blocks go to. */
    default int partitions() {
        return 1;
    }

    Writer open(List<DataType> types, TaskRun task);

    /** One task's end of it. */
    interface Writer extends AutoCloseable {
        void write(Batch batch);

        /** Called after the last batch. Gives {@link TaskReport#result}. */
        Serializable finish();

        @Override
        default void close() {}
    }
}
