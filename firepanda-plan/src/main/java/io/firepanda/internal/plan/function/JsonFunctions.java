package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonPath;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions on JSON. Each checks the text that it reads, so a VARCHAR is passed as it is, and not cast first. */
public final class JsonFunctions {
    /** What {@code json_each} and {@code json_tree} give for a value. */
    public static final DataType NODE = DataType.struct(List.of(
            new Field("key", DataType.VARCHAR),
            new Field("value", DataType.JSON),
            new Field("type", DataType.VARCHAR),
            new Field("atom", DataType.JSON),
            new Field("id", DataType.UBIGINT),
            new Field("parent", DataType.UBIGINT),
            new Field("fullkey", DataType.VARCHAR),
            new Field("path", DataType.VARCHAR)));

    private JsonFunctions() {}

    static void register(FunctionRegistry registry) {
        atPath(registry, "json_extract json_extract_path ->", "JSON", false);
        atPath(registry, "json_extract_string json_extract_path_text ->>", "VARCHAR", false);
        atPath(registry, "json_value", "VARCHAR", false);
        atPath(registry, "json_exists", "BOOLEAN", false);
        atPath(registry, "json_type", "VARCHAR", true);
        atPath(registry, "json_keys", "VARCHAR[]", true);
        atPath(registry, "json_array_length", "UBIGINT", true);
        registry.partial("json_valid", reading("JSON -> BOOLEAN"));
        registry.partial("json_contains", reading("JSON, JSON -> BOOLEAN"));
        registry.partial("json_pretty", reading("JSON -> VARCHAR"));
        for (String name : List.of("json", "json_structure", "json_strip_nulls")) {
            registry.partial(name, reading("JSON -> JSON"));
        }
        registry.add(ScalarFunction.of("json_merge_patch", reading("JSON, JSON, JSON... -> JSON"))
                .seesNulls());
        for (String name : List.of("json_each", "json_tree")) {
            registry.partial(
                    name,
                    Overloads.of("JSON, VARCHAR? -> JSON")
                            .refine((signature, arguments) ->
                                    keepText(signature, arguments).returning(DataType.list(NODE))));
        }
        for (String names : List.of("json_transform from_json", "json_transform_strict from_json_strict")) {
            // The binder turns the structure into a NULL of the type that it describes.
            registry.add(
                    names,
                    name -> ScalarFunction.of(
                                    name,
                                    Overloads.of("JSON, ANY -> JSON")
                                            .refine((signature, arguments) -> keepText(signature, arguments)
                                                    .returning(signature.parameter(1))))
                            .seesNulls());
        }
        constructors(registry);
    }

    private static void constructors(FunctionRegistry registry) {
        registry.partial("to_json json_quote", "ANY -> JSON");
        registry.macro(
                "row_to_json",
                1,
                call -> call.type(0).kind() == Kind.STRUCT || call.type(0).kind() == Kind.NULL
                        ? call.of("to_json", call.get(0))
                        : null);
        registry.macro(
                "array_to_json",
                1,
                call -> Coercion.isSequence(call.type(0)) || call.type(0).kind() == Kind.NULL
                        ? call.of("to_json", call.get(0))
                        : null);
        registry.add(
                ScalarFunction.of("json_array", Overloads.of("ANY... -> JSON")).seesNulls());
        registry.add(
                ScalarFunction.of("json_object", Overloads.of("ANY... -> JSON").refine(JsonFunctions::pairs))
                        .seesNulls());
    }

    private static @Nullable Signature pairs(Signature signature, List<Argument> arguments) {
        Signature keyed = signature;
        for (int key = 0; key < arguments.size(); key += 2) {
            if (key + 1 == arguments.size()
                    || Coercion.implicitCost(arguments.get(key), DataType.VARCHAR) == Coercion.NONE) {
                return null;
            }
            keyed = keyed.withParameter(key, DataType.VARCHAR);
        }
        return keyed;
    }

    private static Overloads reading(String line) {
        return Overloads.of(line).refine(JsonFunctions::keepText);
    }

    private static Signature keepText(Signature signature, List<Argument> arguments) {
        return new Signature(
                IntStream.range(0, arguments.size())
                        .mapToObj(index -> arguments.get(index).type().equals(DataType.VARCHAR)
                                        && signature.parameter(index).equals(DataType.JSON)
                                ? DataType.VARCHAR
                                : signature.parameter(index))
                        .toList(),
                signature.result());
    }

    /** A function of the value at a path. For a list of paths, or a path with a wildcard, it gives a list. */
    private static void atPath(FunctionRegistry registry, String names, String result, boolean isPathOptional) {
        Overloads overloads = Overloads.of(
                "JSON, VARCHAR" + (isPathOptional ? "? -> " : " -> ") + result,
                "JSON, BIGINT -> " + result,
                "JSON, VARCHAR[] -> " + result);
        registry.partial(
                names,
                overloads.refine((signature, arguments) -> keepText(
                        arguments.size() > 1 && reachesSeveral(arguments.get(1))
                                ? signature.returning(DataType.list(signature.result()))
                                : signature,
                        arguments)));
    }

    private static boolean reachesSeveral(Argument path) {
        if (!path.type().isNested()) {
            String text = Constants.text(path);
            return text != null && parse(text).hasWildcard();
        }
        if (Constants.texts(path, "The paths of a JSON function").stream()
                .anyMatch(text -> parse(text).hasWildcard())) {
            throw new BindingException("A JSON path in a list cannot have a wildcard");
        }
        return true;
    }

    private static JsonPath parse(String path) {
        try {
            return JsonPath.of(path);
        } catch (DataException e) {
            throw new BindingException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Whether a function's second argument is a structure, for {@link #typeOf}. */
    public static boolean takesStructure(FunctionDefinition function) {
        return function.name().startsWith("json_transform");
    }

    /**
     * The type that a structure such as {@code {"a": ["INTEGER"]}} describes. {@code types} gives a type by its name,
     * or null.
     */
    public static DataType typeOf(Argument structure, Function<String, @Nullable DataType> types) {
        byte[] text = String.valueOf(Constants.requireValue(structure, "The structure of a JSON transform")
                        .payload())
                .getBytes(StandardCharsets.UTF_8);
        JsonDocument document = new JsonDocument();
        if (!document.tryParse(text, 0, text.length)) {
            throw new BindingException("The structure of a JSON transform is not valid JSON");
        }
        return typeOf(document, 0, types);
    }

    private static DataType typeOf(JsonDocument structure, int value, Function<String, @Nullable DataType> types) {
        if (structure.kind(value) == JsonDocument.Kind.OBJECT && structure.size(value) > 0) {
            List<Field> fields = new ArrayList<>();
            structure.forEachMember(
                    value,
                    member -> fields.add(new Field(
                            new String(structure.text(member - 1), StandardCharsets.UTF_8),
                            typeOf(structure, member, types))));
            return StructFunctions.struct(fields);
        } else if (structure.kind(value) == JsonDocument.Kind.ARRAY && structure.size(value) == 1) {
            return DataType.list(typeOf(structure, value + 1, types));
        }
        String name = new String(structure.text(value), StandardCharsets.UTF_8);
        DataType type = structure.kind(value) == JsonDocument.Kind.STRING ? types.apply(name) : null;
        if (type == null) {
            throw new BindingException(
                    "A JSON structure holds objects, arrays of one element and the names of types, not " + name);
        }
        return type;
    }
}
