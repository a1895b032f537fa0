package io.firepanda.internal.sql;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableVersion;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Empty tables and views, made by SQL. With no executor at hand it folds nothing, so casts stay in the plans. */
final class TestCatalog implements Catalog {
    private Entries entries = Entries.INITIAL;

    TestCatalog(String setUp) {
        for (SqlStatement statement : SqlStatement.parse(setUp)) {
            Command command = statement.bind(this, List.of());
            if (command instanceof Command.PutTable put) {
                entries = entries.with(new CatalogEntry.Table(
                        put.name(),
                        put.definition(),
                        TableVersion.of(new Table(put.definition().schema(), List.of()), new MemoryPool(0)),
                        false));
            } else if (command instanceof Command.ChangeCatalog change) {
                entries = change.entries();
            }
        }
    }

    Command bind(String sql, Value... parameters) {
        return SqlStatement.parse(sql).get(0).bind(this, List.of(parameters));
    }

    /** A query's plan, checked before and after lowering. */
    LogicalPlan plan(String sql, Value... parameters) {
        LogicalPlan plan = ((Command.Query) bind(sql, parameters)).plan();
        PlanValidator.check(plan);
        PlanValidator.check(Lowering.apply(plan));
        return plan;
    }

    @Override
    public Entries entries() {
        return entries;
    }

    @Override
    public List<SchemaName> searchPath() {
        return List.of(SchemaName.DEFAULT);
    }

    @Override
    public Map<String, Value> variables() {
        return Map.of();
    }

    @Override
    public Map<String, Value> settings() {
        return Map.of();
    }

    @Override
    public String prepared(String name) {
        return null;
    }

    @Override
    public FileSource open(FileReference files) {
        throw new FileAccessException(files.toString());
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        return List.of();
    }

    @Override
    public ConstantEvaluator evaluator() {
        return (exprs, expression) -> {
            if (exprs.get(expression) instanceof BoundExpr.Cast cast
                    && cast.type().equals(DataType.BIGINT)
                    && exprs.type(cast.input()).equals(DataType.INTEGER)) {
                return Value.bigint(evaluator().evaluate(exprs, cast.input()).asLong());
            }
            return Optional.ofNullable(exprs.constantValue(expression))
                    .orElseThrow(() -> new DataException("not folded"));
        };
    }

    @Override
    public DurableDatabase attach(String path, String name, boolean isReadOnly) {
        throw new UnsupportedOperationException();
    }
}
