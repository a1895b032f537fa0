package io.firepanda.internal.spark.dataset;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.plan.json.SchemaText;
import io.firepanda.internal.spark.cluster.RddSource;
import io.firepanda.internal.spark.task.Blocks;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Turns a Dataset into a source, and blocks into a Dataset. Both happen in the executors. */
public final class Datasets {
    /** What Spark gives as the size of a Dataset that it knows nothing of is far above this. */
    private static final long MAX_ASSUMED_ROWS = 1L << 32;

    private Datasets() {}

    public static RddSource source(Dataset<Row> dataset) {
        Schema schema = FromSpark.schema(dataset.schema());
        if (schema.size() == 0) {
            throw new BindingException("The Dataset has no columns");
        }
        double rows =
                dataset.queryExecution().optimizedPlan().stats().sizeInBytes().doubleValue()
                        / Math.max(1, dataset.schema().defaultSize());
        // A name may be repeated, or have a dot.
        Dataset<Row> numbered = dataset.toDF(IntStream.range(0, schema.size())
                .mapToObj(column -> "c" + column)
                .toArray(String[]::new));
        return new RddSource(
                schema,
                (long) Math.max(1, Math.min(MAX_ASSUMED_ROWS, rows)),
                columns -> blocks(numbered.selectExpr(
                        columns.stream().map(column -> "c" + column).toArray(String[]::new))));
    }

    private static RDD<byte[]> blocks(Dataset<Row> dataset) {
        StructType schema = dataset.schema();
        return dataset.queryExecution()
                .toRdd()
                .toJavaRDD()
                .<byte[]>mapPartitionsWithIndex((partition, rows) -> new Encoding(schema, partition, rows), false)
                .rdd();
    }

    private static final class Encoding implements Iterator<byte[]> {
        private final StructField[] fields;
        private final List<FromSpark> readers;
        private final Blocks encoder;
        private final Iterator<InternalRow> rows;

        Encoding(StructType schema, int partition, Iterator<InternalRow> rows) {
            this.fields = schema.fields();
            this.readers = FromSpark.fields(schema);
            this.encoder = new Blocks(partition);
            this.rows = rows;
        }

        @Override
        public boolean hasNext() {
            return rows.hasNext();
        }

        @Override
        public byte[] next() {
            Vector[] columns = Vector.of(Lists.map(readers, FromSpark::type));
            int count = 0;
            for (long bytes = 0; count < Batch.MODEST_ROWS && bytes < Batch.JOINED_BYTES && rows.hasNext(); count++) {
                InternalRow row = rows.next();
                bytes = 0;
                for (int column = 0; column < columns.length; column++) {
                    columns[column].set(
                            columns[column].addRow(), readers.get(column).at(row, column, fields[column].dataType()));
                    bytes += columns[column].retainedBytes();
                }
            }
            return encoder.encode(new VectorBatch(columns).withSize(count), columns.length);
        }
    }

    /** Refuses a schema that Spark cannot hold before it asks for the blocks. */
    public static Dataset<Row> dataset(SparkSession spark, Schema schema, Supplier<RDD<byte[]>> blocks) {
        StructType struct = ToSpark.struct(schema.fields());
        SchemaText text = SchemaText.of(schema);
        JavaRDD<Row> rows = blocks.get()
                .toJavaRDD()
                .mapPartitions(partition -> rows(partition, text.schema().types()));
        return spark.createDataFrame(rows, struct);
    }

    private static Iterator<Row> rows(Iterator<byte[]> blocks, List<DataType> types) {
        List<ToSpark> writers = Lists.map(types, ToSpark::of);
        return CollectionConverters.asJava(CollectionConverters.asScala(blocks).<Row>flatMap(block -> {
            Vector[] columns = Blocks.decode(List.of(block), types);
            return CollectionConverters.asScala(IntStream.range(0, columns[0].size())
                    .mapToObj(row -> RowFactory.create(IntStream.range(0, columns.length)
                            .mapToObj(column -> writers.get(column).convert(columns[column].get(row)))
                            .toArray()))
                    .iterator());
        }));
    }
}
