package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.ValueRange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tries the filters of a scan on a sample of its table, which shows skew and correlation that statistics do not. */
final class Samples {
    private static final int ROWS = 1 << 10;

    /** A smaller table is scanned in about the time that sampling takes. */
    private static final int MIN_TABLE_ROWS = 16 * ROWS;

    private final ExprArena exprs;
    private final ConstantEvaluator evaluator;
    private final Map<List<ExprId>, Optional<long[]>> known = new HashMap<>();

    Samples(ExprArena exprs, ConstantEvaluator evaluator) {
        this.exprs = exprs;
        this.evaluator = evaluator;
    }

    /** A guess at the fraction of rows that pass, moved as far as it must be to lie within two standard errors of the sample's. */
    double correct(PlanNode.Get get, double guess) {
        long[] passing = passing(get);
        if (passing == null) {
            return guess;
        }
        double error = 2 * Math.sqrt(passing.length + 1.0);
        return Math.max((passing.length - error) / ROWS, Math.min(guess, (passing.length + error) / ROWS));
    }

    /** Of the sampled rows that pass, the share whose integer column lies in a range. It is 1 if there are none. */
    double shareWithin(PlanNode.Get get, int column, ValueRange range) {
        long[] passing = passing(get);
        if (passing == null || passing.length == 0 || !(fetch(get, column, passing) instanceof LongVector values)) {
            return 1;
        }
        return Selections.inRange(
                        values,
                        range.min().longValue(),
                        range.max().longValue(),
                        null,
                        passing.length,
                        new int[passing.length])
                / (double) passing.length;
    }

    /** The ids of the sampled rows that pass, or null if there is no sample. */
    private long @Nullable [] passing(PlanNode.Get get) {
        if (get.filters().isEmpty()
                || !(get.source() instanceof Source.Stored stored)
                || !(stored.data() instanceof FetchableSource table)
                || table.rowCount() < MIN_TABLE_ROWS
                || get.columns().contains(PlanNode.Get.ROW_ID)) {
            return null;
        }
        return known.computeIfAbsent(
                        get.filters(), filters -> Optional.ofNullable(select(get, table.sampleRowIds(ROWS))))
                .orElse(null);
    }

    private long @Nullable [] select(PlanNode.Get get, long[] ids) {
        Set<ColumnId> read = new HashSet<>();
        get.filters().forEach(filter -> exprs.collectColumns(filter, read));
        List<Column> columns = get.schema().stream()
                .filter(column -> read.contains(column.id()))
                .toList();
        Vector[] values = columns.stream()
                .map(column -> fetch(get, get.schema().indexOf(column), ids))
                .toArray(Vector[]::new);
        int[] rows = columns.isEmpty()
                ? null
                : evaluator.select(exprs, get.filters(), columns, new VectorBatch(values).withSize(ids.length));
        return rows == null
                ? null
                : IntStream.of(rows).mapToLong(row -> ids[row]).toArray();
    }

    private static Vector fetch(PlanNode.Get get, int column, long[] ids) {
        FetchableSource table = (FetchableSource) ((Source.Stored) get.source()).data();
        Vector values = Vector.of(get.schema().get(column).type());
        table.retain();
        try {
            table.newFetcher(get.columns().get(column)).fetch(ids, ids.length, values);
        } finally {
            table.release();
        }
        return values;
    }
}
