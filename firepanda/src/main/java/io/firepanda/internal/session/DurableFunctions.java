package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.TableFormat;
import io.firepanda.internal.io.WholeFiles;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table functions that look into the past of a durable table. */
record DurableFunctions(Operation operation) {
    @Nullable
    HostTableFunction named(String function) {
        return switch (function) {
            case Relation.TableCall.EARLIER_VERSION -> this::earlier;
            case "delta_history" -> (arguments, options) -> history(WholeFiles.reference(function, arguments, options));
            default -> null;
        };
    }

    private TableSource earlier(List<Value> arguments, Map<String, Value> options) {
        if (arguments.size() != 1
                || !(arguments.get(0).payload() instanceof String name)
                || options.size() != 1
                || !Set.of("version", "timestamp").containsAll(options.keySet())) {
            throw new BindingException("AT takes VERSION => a number, or TIMESTAMP => a time");
        }
        CatalogEntry.Table table = operation.catalog().requireTable(Identifiers.split(name), "AT");
        if (!(table.rows() instanceof DurableTable durable)) {
            throw new UnsupportedFeatureException(
                    "AT is not supported for a table in memory, which keeps no earlier version");
        }
        Map<String, String> texts = new HashMap<>();
        options.forEach((option, value) -> texts.put(
                option,
                TextFormatter.format(value, operation.context().settings().timeZone())));
        return operation
                .catalog()
                .open(new FileReference(
                        TableFormat.DELTA, durable.source().reference().paths(), texts));
    }

    private TableSource history(FileReference folder) {
        try (DurableTable table = FileFormats.tables()
                .open(
                        new FileReference(TableFormat.DELTA, folder.paths(), Map.of()),
                        new UnionWidening(),
                        operation.context())) {
            return table.history(operation.context());
        }
    }
}
