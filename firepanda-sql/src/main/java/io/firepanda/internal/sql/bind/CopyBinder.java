package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.build.FileFormats;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.internal.sql.parse.Write;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Binds COPY, in both directions. */
record CopyBinder(PlanBuilder builder) {
    Command bind(Statement.CopyTo copy) {
        return new Command.CopyTo(
                builder.build(new Relation.Alias(copy.query(), "copy", List.of())), file(copy.path(), copy.options()));
    }

    /**
     * COPY FROM as an INSERT. The columns of JSON match by name, and others by position. A CSV file is read as the
     * table's types.
     */
    Write.Insert insertion(Write.Copy copy, Target target, Environment environment) {
        FileReference file = file(copy.path(), copy.options());
        List<Field> fields =
                Lists.map(target.columns(copy.columns()), target.definition().schema()::field);
        Map<String, String> options = new HashMap<>(file.options());
        if (file.format().equals("csv")) {
            options.put(
                    "columns",
                    fields.stream()
                            .map(field -> quoted(field.name()) + ": "
                                    + quoted(textType(field.type()).toString()))
                            .collect(Collectors.joining(", ", "{", "}")));
        }
        if (!file.format().equals("delta")) {
            options.putIfAbsent("hive_partitioning", "false");
        }
        TableSource source = environment.open(new FileReference(file.format(), file.paths(), options));
        Relation rows = RowExpressions.stored(source);
        if (file.format().equals("json")) {
            rows = Select.of(
                    Lists.map(
                            fields,
                            field -> source.schema().indexOf(field.name()) < 0
                                    ? RowExpressions.NULL
                                    : Unbound.name(field.name())),
                    rows);
        }
        return new Write.Insert(copy.columns(), false, rows, null);
    }

    /** What the reader parses itself, by the file's formats of numbers and times. The INSERT casts the rest. */
    private static DataType textType(DataType type) {
        return type.isNumeric()
                        || List.of(DataType.BOOLEAN, DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ)
                                .contains(type)
                ? type
                : DataType.VARCHAR;
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private FileReference file(String path, Map<String, Unbound> written) {
        Map<String, String> options = new HashMap<>();
        written.forEach((name, expression) -> {
            Value value = builder.evaluate(new Unbound.Cast(expression, DataType.VARCHAR, false));
            if (value.isNull()) {
                throw new BindingException("The option " + name + " of COPY cannot be NULL");
            }
            options.put(name, value.asString());
        });
        String named = options.remove("format");
        String format = named == null
                ? Objects.requireNonNullElse(FileFormats.ofPath(path), "csv")
                : named.equalsIgnoreCase("delta") ? "delta" : FileFormats.named(Identifiers.fold(named));
        if (format == null) {
            throw new UnsupportedFeatureException("COPY in the format " + named + " is not supported");
        }
        return new FileReference(format, List.of(path), options);
    }
}
