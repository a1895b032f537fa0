package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.internal.sql.parse.Write;
import java.util.List;
import java.util.stream.Stream;

/** Binds one statement other than EXECUTE. */
public record StatementBinder(Catalog catalog, PlanBuilder builder) {
    public Command bind(Statement statement) {
        if (statement instanceof Statement.Query query) {
            return new Command.Query(builder.build(query.query()));
        } else if (statement instanceof Statement.Explain explain) {
            return new Command.Explain(builder.build(explain.query()), explain.analyze(), explain.options());
        } else if (statement instanceof Statement.Report report) {
            return new Command.Query(builder.build(report.report()));
        } else if (statement instanceof Write write) {
            return new WriteBinder(catalog, builder, write).bind();
        } else if (statement instanceof Definition.Create create) {
            return new CreateBinder(catalog, builder, create).bind();
        } else if (statement instanceof Definition.Drop drop) {
            return new DropBinder(catalog, drop).bind();
        } else if (statement instanceof Definition.Alter alter) {
            return AlterBinder.bind(catalog, builder, alter);
        } else if (statement instanceof Statement.SetSetting set) {
            return set(set.name(), builder.evaluate(set.value()));
        } else if (statement instanceof Statement.SetVariable set) {
            return new Command.SetVariable(set.name(), value(set.value()));
        } else if (statement instanceof Statement.Use use) {
            return new Command.Use(List.of(schema(use.name())));
        } else if (statement instanceof Statement.Maintain maintain) {
            return DurableTables.bind(maintain, catalog);
        } else if (statement instanceof Statement.CopyTo copy) {
            return new CopyBinder(builder).bind(copy);
        }
        return ((Statement.Ready) statement).command();
    }

    /** The value of an expression that may have subqueries. */
    private Value value(Unbound expression) {
        return catalog.run(RowExpressions.requireWidth(
                        builder.build(
                                Select.of(List.of(RowExpressions.require(expression, "SET VARIABLE", true)), null)),
                        1))
                .get(0)
                .get(0);
    }

    private Command set(String name, Value value) {
        if (!name.equals("schema") && !name.equals("search_path")) {
            return new Command.SetSetting(name, value);
        } else if (!(value.payload() instanceof String text)) {
            throw new BindingException(name + " takes the names of schemas, as text");
        } else {
            return new Command.Use(
                    text.isBlank()
                            ? List.of(SchemaName.DEFAULT)
                            : Stream.of(text.split(",", -1))
                                    .map(part -> schema(Identifiers.split(part.strip())))
                                    .toList());
        }
    }

    private SchemaName schema(List<String> name) {
        return catalog.entries().requireSchema(name, catalog.searchPath());
    }
}
