package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.HostFunction;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.internal.plan.json.SchemaText;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What some tasks of a stage run: an optimized plan whose sources are slots, which each task fills from its own {@link Feed}s.
 *
 * @param inputs the columns of each slot
 * @param functions the code of the Java functions that it calls
 */
public record TaskPlan(String json, List<SchemaText> inputs, Map<String, Code> functions) implements Serializable {
    /** A Java function, without the types that only the binder needs. */
    public record Code(String name, JavaScalar.Body body) implements HostFunction, Serializable {
        @Override
        public void apply(Vector[] arguments, Vector out, int count) {
            body.apply(arguments, out, count);
        }
    }

    LogicalPlan load(List<TableSource> slots) {
        return PlanJson.read(json, new PlanJson.Sources() {
                    @Override
                    public TableSource named(String name) {
                        throw new IllegalStateException("A task's plan names the table " + name);
                    }

                    @Override
                    public TableSource files(FileReference reference) {
                        throw new IllegalStateException("A task's plan names files");
                    }

                    @Override
                    public TableSource slot(int index) {
                        return slots.get(index);
                    }
                })
                .plan();
    }
}
