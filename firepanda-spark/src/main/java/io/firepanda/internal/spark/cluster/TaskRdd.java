package io.firepanda.internal.spark.cluster;

import io.firepanda.internal.core.Lists;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * An RDD whose partitions are given tasks, each of which may read any partitions of any other RDDs. Spark's own operations zip a
 * few RDDs, and only partition by partition.
 *
 * @param <W> a task's own part of the work
 */
final class TaskRdd<W extends Serializable, T> extends RDD<T> {
    private static final long serialVersionUID = 1;

    private final List<RDD<byte[]>> parents;
    private final Body<W, T> body;
    private final transient List<Part<W>> parts;

    record Task<W>(W work, List<Read> reads) {}

    /** What all the tasks do. */
    interface Body<W, T> extends Serializable {
        /** @param reads opens one of the task's reads */
        Iterator<T> run(W work, IntFunction<Iterator<byte[]>> reads, TaskContext context);
    }

    /** A read as an executor knows it. */
    private record ParentRead(int parent, List<Partition> partitions) implements Serializable {}

    private static final class Part<W extends Serializable> implements Partition {
        private static final long serialVersionUID = 1;

        private final int index;
        private final W work;
        private final List<ParentRead> reads;

        Part(int index, W work, List<ParentRead> reads) {
            this.index = index;
            this.work = work;
            this.reads = reads;
        }

        @Override
        public int index() {
            return index;
        }
    }

    /** Spark asks for a task's parents only to place it near them. One that reads several is as well off anywhere. */
    private static final class Reading<W extends Serializable> extends NarrowDependency<byte[]> {
        private static final long serialVersionUID = 1;

        private final int parent;
        private final transient List<Part<W>> parts;

        Reading(List<RDD<byte[]>> parents, int parent, List<Part<W>> parts) {
            super(parents.get(parent));
            this.parent = parent;
            this.parts = parts;
        }

        @Override
        public Seq<Object> getParents(int task) {
            return sequence(parts.get(task).reads.stream()
                    .filter(read -> read.parent == parent
                            && read.partitions.size() == 1
                            && read.partitions.get(0).index() == task)
                    .<Object>map(read -> task)
                    .toList());
        }
    }

    private TaskRdd(SparkContext spark, List<RDD<byte[]>> parents, List<Part<W>> parts, Body<W, T> body) {
        super(
                spark,
                sequence(IntStream.range(0, parents.size())
                        .<Dependency<?>>mapToObj(parent -> new Reading<>(parents, parent, parts))
                        .toList()),
                anyClass());
        this.parents = parents;
        this.parts = parts;
        this.body = body;
    }

    static <W extends Serializable, T> RDD<T> of(SparkContext spark, List<Task<W>> tasks, Body<W, T> body) {
        List<RDD<byte[]>> parents = tasks.stream()
                .flatMap(task -> task.reads.stream())
                .map(Read::blocks)
                .distinct()
                .toList();
        List<Part<W>> parts = new ArrayList<>();
        for (Task<W> task : tasks) {
            List<ParentRead> reads = Lists.map(
                    task.reads,
                    read -> new ParentRead(
                            parents.indexOf(read.blocks()),
                            Lists.map(read.partitions(), number -> read.blocks().partitions()[number])));
            parts.add(new Part<>(parts.size(), task.work, reads));
        }
        return new TaskRdd<>(spark, parents, parts, body);
    }

    /** One partition with the blocks of a read. */
    static RDD<byte[]> of(Read read) {
        return of(
                read.blocks().context(),
                List.of(new Task<>("", List.of(read))),
                (work, reads, context) -> reads.apply(0));
    }

    @Override
    public Partition[] getPartitions() {
        return parts.toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, TaskContext context) {
        @SuppressWarnings("unchecked")
        Part<W> part = (Part<W>) partition;
        return CollectionConverters.asScala(body.run(part.work, read -> open(part.reads.get(read), context), context));
    }

    /** A partition is fetched only once those before it are used up. */
    private Iterator<byte[]> open(ParentRead read, TaskContext context) {
        RDD<byte[]> parent = parents.get(read.parent);
        return CollectionConverters.asJava(CollectionConverters.asScala(read.partitions.iterator())
                .<byte[]>flatMap(partition -> parent.iterator(partition, context)));
    }

    private static <T> Seq<T> sequence(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    /** The tag that Spark's Java API gives every class. */
    static <T> ClassTag<T> anyClass() {
        return ClassTag.apply(Object.class);
    }
}
