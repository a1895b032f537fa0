package io.firepanda.internal.sql;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Empty tables and views, made by SQL. With no executor at hand it folds nothing, so casts stay in the plans. */
final class TestCatalog implements Catalog {
    private final Map<String, Source.Stored> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, TableDefinition> definitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Relation> views = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    TestCatalog(String setUp) {
        for (SqlStatement statement : SqlStatement.parse(setUp)) {
            Command command = statement.bind(this, List.of());
            if (command instanceof Command.CreateTable create) {
                tables.put(
                        create.name(),
                        new Source.Stored(new Table(create.definition().schema(), List.of()), create.name()));
                definitions.put(create.name(), create.definition());
            } else if (command instanceof Command.CreateView create) {
                views.put(create.name(), create.query());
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
    public Source.Stored table(String name) {
        return tables.get(name);
    }

    @Override
    public Relation view(String name) {
        return views.get(name);
    }

    @Override
    public TableDefinition definition(String name) {
        return definitions.get(name);
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(tables.keySet().stream(), views.keySet().stream()).toList();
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
}
