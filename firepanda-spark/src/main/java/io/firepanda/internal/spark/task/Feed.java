package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.source.TableSource;
import io.firepanda.types.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** Where one task gets the rows of one input of its plan. */
public interface Feed extends Serializable {
    TableSource open(Schema schema, TaskRun task);

    /** The blocks of one of the task's reads of earlier stages. */
    record Delivered(int read) implements Feed {
        @Override
        public TableSource open(Schema schema, TaskRun task) {
            return new PageSource(schema, task.receive(read));
        }
    }

    /** Blocks from the driver, in order. */
    record Sent(List<Shipped<byte[][]>> pieces) implements Feed {
        @Override
        public TableSource open(Schema schema, TaskRun task) {
            return new PageSource(
                    schema,
                    pieces.stream()
                            .flatMap(piece -> Stream.of(piece.get()))
                            .map(Blocks::page)
                            .toList());
        }
    }
}
