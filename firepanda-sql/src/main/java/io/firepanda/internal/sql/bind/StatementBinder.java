package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.FileFormats;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.internal.sql.report.Reports;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Binds one statement. */
public final class StatementBinder {
    private final Catalog catalog;
    private final PlanBuilder builder;

    public StatementBinder(Catalog catalog, PlanBuilder builder) {
        this.catalog = catalog;
        this.builder = builder;
    }

    public Command bind(Statement statement) {

        if (statement instanceof Statement.Query query) {
            return new Command.Query(builder.build(query.query()));
        } else if (statement instanceof Statement.Explain explain) {
            return new Command.Explain(builder.build(explain.query()), explain.analyze(), explain.options());
        } else if (statement instanceof Statement.Report report) {
            return new Command.Query(builder.build(report.report()));
        } else if (statement instanceof Statement.CreateEnum create) {
            return new Command.CreateType(create.name(), create.ifExists(), enumOf(create.labels()));
        } else if (statement instanceof Statement.ShowTables) {
            return new Command.Query(builder.build(Reports.tables(catalog)));
        } else if (statement instanceof Statement.CreateTable create) {
            return createTable(create);
        } else if (statement instanceof Statement.CreateAs create) {
            return createAs(create);
        } else if (statement instanceof Statement.Insert insert) {
            return new InsertBinder(catalog, builder, insert).bind();
        } else if (statement instanceof Statement.SetSetting set) {
            return new Command.SetSetting(set.name(), builder.evaluate(set.value()));
        } else if (statement instanceof Statement.CopyTo copy) {
            return copy(copy);
        }
        return ((Statement.Ready) statement).command();
    }

    /** Its labels are a query's distinct values, in the order in which they come. */
    private DataType enumOf(Relation query) {
        if (builder.build(query).names().size() != 1) {
            throw new BindingException("The query that gives an ENUM its labels must have one column");
        }
        LogicalPlan labels = builder.build(
                Select.of(List.of(new Unbound.Cast(new Unbound.Positional(1), DataType.VARCHAR, false)), query));
        return DataType.enumOf(catalog.run(labels).stream()
                .map(row -> row.get(0))
                .filter(label -> !label.isNull())
                .map(Value::asString)
                .distinct()
                .toList());
    }

    private Command createTable(Statement.CreateTable create) {
        // A default that does not resolve fails now, and not at the first INSERT.
        create.definition().defaults().values().forEach(value -> builder.build(Select.of(List.of(value), null)));
        return new Command.CreateTable(create.name(), create.ifExists(), create.definition(), null);
    }

    private Command createAs(Statement.CreateAs create) {
        Relation query = new Relation.Alias(create.query(), create.name(), create.columns());
        LogicalPlan plan = builder.build(query);
        return create.view()
                ? new Command.CreateView(create.name(), create.ifExists(), query, plan.schema())
                : new Command.CreateTable(create.name(), create.ifExists(), TableDefinition.of(plan.schema()), plan);
    }

    private Command copy(Statement.CopyTo copy) {
        Map<String, String> options = new HashMap<>();
        copy.options().forEach((name, written) -> {
            Value value = builder.evaluate(new Unbound.Cast(written, DataType.VARCHAR, false));
            if (value.isNull()) {
                throw new BindingException("The option " + name + " of COPY cannot be NULL");
            }
            options.put(name, value.asString());
        });
        String named = options.remove("format");
        String format = named == null
                ? Objects.requireNonNullElse(FileFormats.ofPath(copy.path()), "csv")
                : FileFormats.named(Identifiers.fold(named));
        if (format == null) {
            throw new UnsupportedFeatureException("COPY in the format " + named + " is not supported");
        }
        return new Command.CopyTo(
                builder.build(new Relation.Alias(copy.query(), "copy", List.of())),
                new FileReference(format, List.of(copy.path()), options));
    }
}
