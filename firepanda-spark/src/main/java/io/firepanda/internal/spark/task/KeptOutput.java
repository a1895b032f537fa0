package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.io.Writer;
import java.util.List;

/** Each task's rows stay together and in order, as the partition of its own number. */
public record KeptOutput(int partitions) implements TaskOutput {
    @Override
    public Writer open(List<DataType> types, TaskRun task) {
        return new Writer() {
            private RowBuffer loose = new RowBuffer(types);

            @Override
            public void write(Batch batch) {
                if (!loose.hasRoomFor(batch)) {
                    flush();
                }
                if (loose.size() == 0 && batch.size() >= Batch.MODEST_ROWS / 2) {
                    task.emit(task.index(), batch, types.size());
                } else {
                    loose.append(batch);
                }
            }

            private void flush() {
                if (loose.size() > 0) {
                    task.emit(task.index(), loose, types.size());
                }
                if (loose.retainedBytes() < Batch.JOINED_BYTES) {
                    loose.clear();
                } else {
                    loose = new RowBuffer(types);
                }
            }

            @Override
            public Serializable finish() {
                flush();
                return NOTHING;
            }
        };
    }
}
