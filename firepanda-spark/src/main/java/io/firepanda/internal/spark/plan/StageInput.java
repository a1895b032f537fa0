package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.Feed;
import io.firepanda.internal.spark.task.ReadOnlySource;
import io.firepanda.internal.spark.task.Shipped;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A leaf of a stage's plan. It stands for the source that each task makes of its own feed. */
final class StageInput implements ReadOnlySource {
    private final Schema schema;
    private final String remark;
    private final Binding binding;

    /** Says where a task gets its rows. It is not asked when a plan is only explained. */
    interface Binding {
        /**
         * @param task counted within its fragment
         * @param reads those of the task so far, to which the feed's own are added
         */
        Feed feed(int task, List<Read> reads);

        /** Whether every task gets all the rows, from the driver. */
        default boolean isBroadcast() {
            return false;
        }

        static Binding reading(IntFunction<Read> ofTask) {
            return (task, reads) -> {
                reads.add(ofTask.apply(task));
                return new Feed.Delivered(reads.size() - 1);
            };
        }

        static Binding broadcast(List<Shipped<byte[][]>> pieces) {
            return new Binding() {
                @Override
                public Feed feed(int task, List<Read> reads) {
                    return new Feed.Sent(pieces);
                }

                @Override
                public boolean isBroadcast() {
                    return true;
                }
            };
        }
    }

    /** @param remark what EXPLAIN says of it */
    StageInput(Schema schema, String remark, Binding binding) {
        this.schema = schema;
        this.remark = remark;
        this.binding = binding;
    }

    /** A Get of all of a new input, which has these very columns. */
    static NodeId get(PlanArena arena, String name, List<Column> columns, String remark, Binding binding) {
        Schema schema = new Schema(Lists.map(columns, column -> new Field(column.label(), column.type())));
        return arena.get(new Source.Stored(new StageInput(schema, remark, binding), name), columns);
    }

    /** The input that a node reads, if it is a Get of one. */
    static @Nullable StageInput of(PlanNode node) {
        return node instanceof PlanNode.Get get
                        && get.source() instanceof Source.Stored stored
                        && stored.data() instanceof StageInput input
                ? input
                : null;
    }

    String remark() {
        return remark;
    }

    Binding binding() {
        return binding;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        throw unread();
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        throw unread();
    }

    private static IllegalStateException unread() {
        return new IllegalStateException("Only a task can read a stage's input");
    }
}
