package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonPath;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives {@code x.name}, {@code x[key]} and {@code key IN x} their meaning on JSON and on maps. */
public final class Accessors {
    private Accessors() {}

    /** Whether {@code x.name} can mean something for a type. */
    public static boolean hasMembers(DataType type) {
        return type.kind() == Kind.STRUCT
                || type.kind() == Kind.NULL
                || type.kind() == Kind.JSON
                || type.kind() == Kind.MAP;
    }

    /** The macro that a call stands for, or null if it is to be taken as it is. */
    public static @Nullable Macro of(String function, List<Argument> arguments) {
        boolean extracts = function.equals("struct_extract") || function.equals("array_extract");
        if (arguments.size() != 2 || !(extracts || function.equals("contains"))) {
            return null;
        }
        DataType owner = arguments.get(0).type();
        if (owner.kind() == Kind.MAP
                || (Coercion.isEntryList(owner)
                        && (extracts ? !isPosition(arguments.get(1)) : !mayBeEntry(arguments.get(1))))) {
            return new Macro(
                    function,
                    (resolver, terms) -> resolver.call(extracts ? "map_extract_value" : "map_contains", terms));
        } else if (owner.kind() != Kind.JSON || !extracts) {
            return null;
        }
        String key = Constants.text(arguments.get(1));
        return new Macro(
                function,
                (resolver, terms) -> resolver.call(
                        "json_extract",
                        key == null
                                ? terms
                                : List.of(terms.get(0), resolver.constant(Value.varchar("$" + JsonPath.step(key))))));
    }

    /** What has a meaning on a list of entries as a list keeps that meaning. */
    private static boolean isPosition(Argument key) {
        return Coercion.isStringLiteral(key)
                ? TextParser.parse(String.valueOf(Constants.text(key)), DataType.BIGINT) != null
                : Coercion.implicitCost(key, DataType.BIGINT) != Coercion.NONE;
    }

    private static boolean mayBeEntry(Argument sought) {
        return sought.type().kind() == Kind.STRUCT
                || sought.type().kind() == Kind.NULL
                || (Coercion.isStringLiteral(sought)
                        && String.valueOf(Constants.text(sought)).matches("(?s)\\s*[{(].*"));
    }
}
