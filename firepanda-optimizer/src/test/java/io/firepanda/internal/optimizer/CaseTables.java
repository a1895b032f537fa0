package io.firepanda.internal.optimizer;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableEdit;
import io.firepanda.internal.storage.TableVersion;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tables that the pass cases read. Their sizes, bounds and NULLs are what the cases turn on. */
final class CaseTables implements Environment, PlanJson.Sources, AutoCloseable {
    private static final Map<String, String> DEFINITIONS = Map.of(
            "sales",
            "SELECT i % 20 AS shop, i % 500 AS item, CAST(i % 9 AS INTEGER) AS qty, 'n' || i AS note, i AS nr FROM range(10000) r(i)",
            "items",
            "SELECT i AS id, i % 50 AS size FROM range(500) r(i)",
            "shops",
            "SELECT i AS id, i % 4 AS region FROM range(20) r(i)",
            "visits",
            "SELECT i % 20 AS item, 'v' || i % 5000 AS note FROM range(10000) r(i)",
            "readings",
            "SELECT i % 20 AS shop, CAST(i % 20 AS DOUBLE) AS level, to_days(i % 7) AS pause, CAST(i AS HUGEINT) << 100 AS huge, 'r' || i % 10 AS kind, i AS nr FROM range(10000) r(i)",
            "hits",
            "SELECT 'page' || i % 3000 AS url, i % 5000 * 1000003 AS visitor, i % 2000 AS dense, i * 1000003 AS unique_key, CAST(i % 3000 AS DOUBLE) AS score, 'k' || i % 5 AS kind, i % 20 AS shop FROM range(40000) r(i)",
            "edges",
            "FROM (VALUES (9223372036854775807, '7', DATE '2031-05-09', 0e0), (NULL, 'x', NULL, 1e0), (0, NULL, NULL, 2e0)) v(big, text, day, f)");

    private final MemoryPool memory = new MemoryPool(MemoryPool.defaultLimit());
    private final QueryContext context = new QueryContext(Settings.defaults().withThreads(1), memory);
    private final Map<String, TableSource> tables = new HashMap<>();

    CaseTables() {
        DEFINITIONS.forEach((name, sql) -> tables.put(name, collect(plan(sql))));
        Table accounts = collect(plan("SELECT i AS id, i % 10 AS size, i // 10 AS tens FROM range(100) r(i)"));
        TableVersion rows = TableVersion.of(accounts, memory);
        try (TableEdit edit = new TableEdit(rows, context)) {
            tables.put(
                    "accounts",
                    edit.finish(List.of(List.of(0), List.of(1, 2)), (key, values) -> new IllegalStateException())
                            .source());
        }
        rows.release();
        accounts.release();
    }

    private Table collect(LogicalPlan plan) {
        try (ChunkWriter writer = new ChunkWriter(plan.schema().types(), memory)) {
            Executor.stream(plan, context, writer::write);
            return new Table(plan.schema(), writer.takeChunks());
        }
    }

    /** The lowered plan of a query. */
    LogicalPlan plan(String sql) {
        return Lowering.apply(new PlanBuilder(this, List.of()).build(SqlStatement.parseQuery(sql, this, Map.of())));
    }

    @Override
    public Source.Stored table(List<String> parts) {
        String name = String.join(".", parts);
        return tables.containsKey(name) ? new Source.Stored(tables.get(name), name) : null;
    }

    @Override
    public TableSource named(String name) {
        return tables.get(name);
    }

    @Override
    public Collection<String> names() {
        return tables.keySet();
    }

    @Override
    public ConstantEvaluator evaluator() {
        return Executor.constantEvaluator(context);
    }

    @Override
    public FileSource open(FileReference files) {
        throw new UnsupportedOperationException("A case reads no files");
    }

    @Override
    public TableSource files(FileReference files) {
        return open(files);
    }

    @Override
    public TableSource slot(int index) {
        throw new UnsupportedOperationException("A case reads only named tables");
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        throw new UnsupportedOperationException("A case runs nothing");
    }

    @Override
    public void close() {
        tables.values().forEach(TableSource::release);
        memory.close();
    }
}
