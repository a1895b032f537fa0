package io.firepanda.internal.exec.function.json;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.text.JsonPrinter;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The functions that read whole documents, and those that build them. */
public final class JsonKernels {
    private JsonKernels() {}

    public static void register(KernelCatalog catalog) {
        Extractions.register(catalog);
        catalog.addScalar("json", writing((document, out) -> JsonText.write(document, 0, out)));
        catalog.addScalar("json_pretty", writing((document, out) -> JsonText.writeIndented(document, 0, out)));
        catalog.addScalar(
                "json_structure",
                writing((document, out) -> Structure.of(document).write(out)));
        catalog.addScalar("json_strip_nulls", writing((document, out) -> Patches.withoutNulls(document, 0, out)));
        catalog.addScalar("json_merge_patch", call -> Row.kernel(new Patches()::mergeAll));
        catalog.addScalar("json_valid", call -> {
            JsonDocument document = new JsonDocument();
            return Row.kernel(row -> row.setBoolean(document.tryParse(row.data(0), row.start(0), row.length(0))));
        });
        catalog.addScalar("json_contains", call -> Row.kernel(new Containment()::test));
        catalog.addScalar("json_each", call -> Row.kernel(new Nodes(false)::list));
        catalog.addScalar("json_tree", call -> Row.kernel(new Nodes(true)::list));
        catalog.addScalar(
                "json_transform", call -> JsonReader.kernel(call.result(), JsonReader.Mode.LENIENT, zone(call)));
        catalog.addScalar(
                "json_transform_strict", call -> JsonReader.kernel(call.result(), JsonReader.Mode.STRICT, zone(call)));
        catalog.addScalar("to_json", call -> printing(call.type(0), zone(call)));
        catalog.addScalar("json_array", call -> constructing(call, false));
        catalog.addScalar("json_object", call -> constructing(call, true));
    }

    private static ZoneId zone(KernelCall call) {
        return call.context().settings().timeZone();
    }

    static JsonDocument parse(JsonDocument document, Row row, int position) {
        return document.parse(row.data(position), row.start(position), row.length(position));
    }

    private static Function<KernelCall, ScalarKernel> writing(BiConsumer<JsonDocument, ByteBuilder> writer) {
        return call -> {
            JsonDocument document = new JsonDocument();
            return Row.kernel(row -> row.writeBytes(out -> writer.accept(parse(document, row, 0), out)));
        };
    }

    /** Writes values of a type as JSON. */
    public static ScalarKernel printing(DataType type, ZoneId zone) {
        JsonPrinter printer = new JsonPrinter(type, JsonPrinter.Numbers.SHORTEST, zone);
        return Row.kernel(row -> row.writeBytes(out -> printer.print(row.argument(0), row.index(), out)));
    }

    /** Reads JSON as values of a type. With {@code orNull}, what does not fit is NULL. */
    public static ScalarKernel casting(DataType type, boolean orNull, ZoneId zone) {
        return JsonReader.kernel(type, orNull ? JsonReader.Mode.TRY_CAST : JsonReader.Mode.CAST, zone);
    }

    private static ScalarKernel constructing(KernelCall call, boolean isObject) {
        List<JsonPrinter> printers =
                Lists.map(call.types(), type -> new JsonPrinter(type, JsonPrinter.Numbers.SHORTEST, zone(call)));
        return Row.kernel(row -> row.writeBytes(out -> {
            out.append(isObject ? '{' : '[');
            for (int position = 0; position < printers.size(); position++) {
                boolean isKey = isObject && position % 2 == 0;
                if (isKey && row.isNull(position)) {
                    throw new DataException("A key of a JSON object cannot be NULL");
                }
                printers.get(position)
                        .print(
                                row.argument(position),
                                row.index(),
                                position == 0 ? out : out.append(isObject && !isKey ? ':' : ','));
            }
            out.append(isObject ? '}' : ']');
        }));
    }
}
