package io.firepanda.internal.exec.function.json;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonPath;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.util.List;

/** The functions of the value at a path. Each says what it makes of one value, and this class finds the values. */
final class Extractions {
    /** Writes the result for a value of a document. */
    @FunctionalInterface
    private interface Result {
        void write(JsonDocument document, int value, Vector out, int row);
    }

    private final JsonDocument document = new JsonDocument();
    private final Result result;

    /** Whether the result for a value that is not there is NULL. */
    private final boolean needsValue;

    private Extractions(Result result, boolean needsValue) {
        this.result = result;
        this.needsValue = needsValue;
    }

    static void register(KernelCatalog catalog) {
        add(catalog, "json_extract", Extractions::json);
        add(catalog, "json_extract_string", Extractions::text);
        add(catalog, "json_value", (document, value, out, row) -> {
            if (document.isContainer(value) || document.kind(value) == JsonDocument.Kind.NULL) {
                out.setNull(row);
            } else {
                json(document, value, out, row);
            }
        });
        add(
                catalog,
                "json_type",
                (document, value, out, row) -> out.asBytes().setString(row, JsonText.typeName(document, value)));
        add(
                catalog,
                "json_array_length",
                (document, value, out, row) -> out.asInt128()
                        .setLong(row, document.kind(value) == JsonDocument.Kind.ARRAY ? document.size(value) : 0));
        catalog.addScalar(
                "json_keys",
                call -> new Extractions(Extractions::keys, true)
                        .kernel(call, call.result().elementType().isNested()));
        catalog.addScalar(
                "json_exists",
                call -> new Extractions(
                                (document, value, out, row) ->
                                        out.asLongs().values()[row] = value == JsonDocument.ABSENT ? 0 : 1,
                                false)
                        .kernel(call, call.result().isNested()));
    }

    private static void add(KernelCatalog catalog, String name, Result result) {
        catalog.addScalar(
                name,
                call -> new Extractions(result, true).kernel(call, call.result().isNested()));
    }

    static void json(JsonDocument document, int value, Vector out, int row) {
        ByteBuilder bytes = out.asBytes().beginValue();
        int start = bytes.length();
        JsonText.write(document, value, bytes);
        out.asBytes().endValue(row, start);
    }

    static void text(JsonDocument document, int value, Vector out, int row) {
        ByteBuilder bytes = out.asBytes().beginValue();
        int start = bytes.length();
        if (document.kind(value) == JsonDocument.Kind.NULL) {
            out.setNull(row);
        } else {
            document.appendText(value, bytes);
        }
        out.asBytes().endValue(row, start);
    }

    private static void keys(JsonDocument document, int value, Vector out, int row) {
        Vector keys = out.asList().elements();
        int start = keys.size();
        if (document.kind(value) == JsonDocument.Kind.OBJECT) {
            document.forEachMember(value, member -> text(document, member - 1, keys, keys.addRow()));
        }
        out.asList().setView(row, start, keys.size() - start);
    }

    private ScalarKernel kernel(KernelCall call, boolean givesList) {
        Value given = call.types().size() == 1 ? Value.varchar("$") : call.constant(1);
        if (given == null || given.isNull()) {
            return Row.kernel(row -> single(
                    row,
                    withoutWildcard(
                            call.type(1).isInteger() ? JsonPath.of(row.getLong(1)) : JsonPath.of(row.getString(1)))));
        } else if (given.payload() instanceof List<?> texts) {
            JsonPath[] paths =
                    texts.stream().map(text -> JsonPath.of((String) text)).toArray(JsonPath[]::new);
            return Row.kernel(row -> several(row, paths));
        }
        JsonPath path = given.type().isInteger() ? JsonPath.of(given.asLong()) : JsonPath.of(given.asString());
        if (givesList) {
            return Row.kernel(row -> row.writeList(out ->
                    path.forEach(JsonKernels.parse(document, row, 0), value -> write(value, out, out.addRow()))));
        }
        withoutWildcard(path);
        return Row.kernel(row -> single(row, path));
    }

    private static JsonPath withoutWildcard(JsonPath path) {
        if (path.hasWildcard()) {
            throw new DataException("A JSON path can have a wildcard only if it is a constant");
        }
        return path;
    }

    private void single(Row row, JsonPath path) {
        write(path.find(JsonKernels.parse(document, row, 0)), row.out(), row.index());
    }

    private void several(Row row, JsonPath[] paths) {
        JsonKernels.parse(document, row, 0);
        Vector results = row.out().asList().elements();
        int first = results.size();
        results.resize(first + paths.length);
        for (int index = 0; index < paths.length; index++) {
            write(paths[index].find(document), results, first + index);
        }
        row.out().asList().setView(row.index(), first, paths.length);
    }

    private void write(int value, Vector out, int row) {
        if (value == JsonDocument.ABSENT && needsValue) {
            out.setNull(row);
        } else {
            result.write(document, value, out, row);
        }
    }
}
