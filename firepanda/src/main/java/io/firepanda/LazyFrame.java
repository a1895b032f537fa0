package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.session.Explanation;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.RowStream;
import io.firepanda.internal.values.Records;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.Stream;

/** An immutable query. A wrong name or type fails at the verb that has it, and nothing runs until {@link #collect}. */
public final class LazyFrame extends Frame<LazyFrame> {
    private static final int DEFAULT_BATCH_ROWS = 1 << 16;

    private final Query query;

    LazyFrame(Query query) {
        this.query = query;
    }

    @Override
    Query query() {
        return query;
    }

    @Override
    LazyFrame finish(Query result) {
        return new LazyFrame(result);
    }

    @Override
    public Schema schema() {
        return query.schema();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(query.dependencies().warnings());
    }

    /** Optimizes and runs the query. */
    public DataFrame collect() {
        return query.run((operation, plan) -> {
            warnings().forEach(operation.context()::warn);
            return new DataFrame(
                    new HeldTable(query.session(), operation.collect(plan)),
                    operation.context().warnings());
        });
    }

    /** As {@link #batches(int)}, with up to 65,536 rows in each. */
    public Stream<DataFrame> batches() {
        return batches(DEFAULT_BATCH_ROWS);
    }

    /**
     * Runs the query as its rows are taken, in order, so that the result need never be in memory at once. The query waits for
     * the reader, and that time counts toward its timeout.
     *
     * <p>Close the stream, as a try-with-resources statement does: that stops the query and frees what it holds. Each batch is a
     * frame like any other, which outlives the stream. Closing it frees its memory at once.
     *
     * @param maxRows the rows in each batch but the last; fewer where a column of them would take more than 32 MB
     */
    public Stream<DataFrame> batches(int maxRows) {
        if (maxRows < 1) {
            throw new BindingException("A batch needs at least one row, not " + maxRows);
        }
        return vectors(maxRows).map(columns -> DataFrame.copyOf(query.session(), schema(), columns));
    }

    /** The rows, computed as for {@link #batches(int)}. Close the stream. */
    public Stream<Row> rows() {
        return Row.read(
                vectors(Batch.MODEST_ROWS), Row.reader(schema(), query.session().conversions()));
    }

    /** The objects that {@link DataFrame#toList} would give, computed as for {@link #batches(int)}. Close the stream. */
    public <T> Stream<T> stream(Class<T> type) {
        Records.RowReader<T> reader =
                Records.reader(schema(), type, query.session().conversions());
        return Row.read(vectors(Batch.MODEST_ROWS), reader);
    }

    private Stream<Vector[]> vectors(int maxRows) {
        return RowStream.of(
                query.session(),
                work -> query.run((operation, plan) -> {
                    work.accept(operation, plan);
                    return plan;
                }),
                maxRows);
    }

    /** The plan as it was written, with subqueries turned into joins. */
    public Plan plan() {
        return query.run((operation, plan) -> new Plan(Lowering.apply(plan), false));
    }

    /** The plan that {@link #collect} would run now. */
    public Plan optimizedPlan() {
        return query.run((operation, plan) ->
                new Plan(operation.optimize(Lowering.apply(plan)).plan(), true));
    }

    /** The optimized plan as text, the same on every run and machine. */
    public String explain() {
        return optimizedPlan().toString();
    }

    /** Runs the query, and gives its plan with each operator's estimated rows, actual rows and time. */
    public String explainAnalyze() {
        return query.run((operation, plan) -> new Explanation(operation).text(plan, true, List.of()));
    }

    @Override
    public String toString() {
        return "LazyFrame" + schema();
    }
}
