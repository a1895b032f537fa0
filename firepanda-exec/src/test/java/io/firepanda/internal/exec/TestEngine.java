package io.firepanda.internal.exec;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Randomness;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.WorkerPool;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.Table;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs SQL on the executor alone, with no optimizer, so that each operator runs as it is written. Closing it checks for leaks. */
public final class TestEngine implements Environment, AutoCloseable {
    private final MemoryPool memory = new MemoryPool(Long.MAX_VALUE);
    private final WorkerPool workers = new WorkerPool();
    private final Map<String, TableSource> tables = new HashMap<>();
    private Settings settings = Settings.defaults().withThreads(3).withQueryTimeout(Duration.ofMinutes(1));

    public MemoryPool memory() {
        return memory;
    }

    public TestEngine withSettings(UnaryOperator<Settings> change) {
        settings = change.apply(settings);
        return this;
    }

    /** Stores a query's rows under a name. */
    public TestEngine withTable(String name, String sql) {
        LogicalPlan plan = plan(sql);
        try (ChunkWriter writer = new ChunkWriter(plan.schema().types(), memory)) {
            Executor.stream(plan, context(), writer::write);
            return withSource(name, new Table(plan.schema(), writer.takeChunks()));
        }
    }

    public TestEngine withSource(String name, TableSource source) {
        tables.put(name, source);
        return this;
    }

    public LogicalPlan plan(String sql) {
        return Lowering.apply(new PlanBuilder(this, List.of()).build(SqlStatement.parseQuery(sql, this, Map.of())));
    }

    public String explain(String sql) {
        return Executor.explain(plan(sql), settings);
    }

    /** Each row as its values with a space between them, in the order in which they came. */
    public List<String> rows(String sql) {
        return Lists.map(
                run(plan(sql)),
                row -> row.stream()
                        .map(value -> value.isNull() ? "NULL" : TextFormatter.format(value, ZoneOffset.UTC))
                        .collect(Collectors.joining(" ")));
    }

    public QueryContext context() {
        return new QueryContext(settings, memory, workers, Map.of(), new Randomness());
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        List<List<Value>> rows = new ArrayList<>();
        Executor.stream(
                Lowering.apply(plan),
                context(),
                batch -> IntStream.range(0, batch.size())
                        .forEach(row -> rows.add(IntStream.range(0, plan.names().size())
                                .mapToObj(column -> Value.at(batch.column(column), row))
                                .toList())));
        return rows;
    }

    @Override
    public Source.Stored table(List<String> parts) {
        String name = String.join(".", parts);
        return tables.containsKey(name) ? new Source.Stored(tables.get(name), name) : null;
    }

    @Override
    public Collection<String> names() {
        return tables.keySet();
    }

    @Override
    public ConstantEvaluator evaluator() {
        return Executor.constantEvaluator(context());
    }

    @Override
    public FileSource open(FileReference files) {
        throw new UnsupportedOperationException("The executor's tests read no files");
    }

    @Override
    public void close() {
        workers.close();
        tables.values().forEach(TableSource::release);
        memory.close();
    }
}
