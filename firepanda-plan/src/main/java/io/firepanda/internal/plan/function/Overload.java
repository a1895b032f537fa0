package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of {@link Overloads}, parsed. */
record Overload(List<String> parameters, int required, boolean isVariadic, String result) {
    /** Dearer than any conversion, so that a concrete overload wins over a generic one. */
    private static final int GENERIC_COST = 200;

    static Overload parse(String line) {
        int arrow = line.indexOf("->");
        List<String> parameters = new ArrayList<>();
        int required = 0;
        for (String word : line.substring(0, arrow).split(",")) {
            if (!word.isBlank()) {
                parameters.add(word.strip().replace("?", "").replace("...", ""));
                required += word.contains("?") || word.contains("...") ? 0 : 1;
            }
        }
        return new Overload(
                parameters,
                required,
                line.contains("..."),
                line.substring(arrow + 2).strip());
    }

    private String parameter(int index) {
        return parameters.get(Math.min(index, parameters.size() - 1));
    }

    /** The sum of the costs of the conversions, or {@link Coercion#NONE}. */
    int cost(List<Argument> arguments) {
        if (arguments.size() < required || (arguments.size() > parameters.size() && !isVariadic)) {
            return Coercion.NONE;
        }
        int total = 0;
        for (int index = 0; index < arguments.size(); index++) {
            int cost = cost(parameter(index), arguments.get(index));
            if (cost == Coercion.NONE) {
                return cost;
            }
            total += cost;
        }
        return total;
    }

    private static int cost(String pattern, Argument argument) {
        DataType type = argument.type();
        if (!isGeneric(pattern)) {
            return Coercion.implicitCost(argument, concrete(pattern));
        }
        if (pattern.equals("DECIMAL")) {
            return Coercion.implicitCost(type, DataType.decimal(1, 0));
        }
        if (type.kind() == Kind.NULL || pattern.equals("ANY") || pattern.equals("T")) {
            return GENERIC_COST;
        }
        if (pattern.equals("STRUCT")) {
            return type.kind() == Kind.STRUCT ? 0 : Coercion.NONE;
        }
        return Coercion.isSequence(type) ? cost(element(pattern), Argument.of(type.elementType())) : Coercion.NONE;
    }

    private static boolean isGeneric(String pattern) {
        return switch (pattern.replace("[]", "")) {
            case "ANY", "T", "DECIMAL", "STRUCT", "#1" -> true;
            default -> false;
        };
    }

    /** Whether the type of the result depends on the arguments. */
    boolean hasGenericResult() {
        return isGeneric(result);
    }

    private static String element(String listPattern) {
        return listPattern.substring(0, listPattern.length() - 2);
    }

    private static DataType concrete(String name) {
        DataType type = name.endsWith("[]") ? DataType.list(concrete(element(name))) : TypeDescriptor.simpleType(name);
        if (type == null) {
            throw new IllegalArgumentException(name + " is not a type");
        }
        return type;
    }

    /** The signature for arguments that have a cost, or null if those that must share {@code T} do not mix. */
    @Nullable
    Signature bind(List<Argument> arguments) {
        DataType shared = sharedType(arguments);
        if (shared == null) {
            return null;
        }
        List<DataType> types = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            types.add(instantiate(parameter(index), arguments.get(index).type(), shared));
        }
        return new Signature(types, instantiate(result, types.isEmpty() ? DataType.NULL : types.get(0), shared));
    }

    private @Nullable DataType sharedType(List<Argument> arguments) {
        List<Argument> sharers = new ArrayList<>();
        boolean hasText = false;
        for (int index = 0; index < arguments.size(); index++) {
            String pattern = parameter(index);
            Argument argument = arguments.get(index);
            while (pattern.endsWith("[]") && Coercion.isSequence(argument.type())) {
                pattern = element(pattern);
                argument = Argument.of(argument.type().elementType());
            }
            if (pattern.equals("T") && Coercion.isStringLiteral(argument)) {
                hasText = true;
            } else if (pattern.equals("T") && argument.type().kind() != Kind.NULL) {
                sharers.add(argument);
            }
        }
        return sharers.isEmpty() && hasText ? DataType.VARCHAR : Coercion.commonType(sharers);
    }

    private static DataType instantiate(String pattern, DataType given, DataType shared) {
        if (pattern.equals("#1[]")) {
            return DataType.list(given);
        }
        if (pattern.endsWith("[]")) {
            // A result such as DECIMAL[] takes its element from a first parameter that is no list.
            return DataType.list(
                    instantiate(element(pattern), Coercion.isSequence(given) ? given.elementType() : given, shared));
        }
        return switch (pattern) {
            case "T" -> shared;
            case "ANY", "STRUCT", "#1" -> given;
            case "DECIMAL" -> Decimals.asDecimal(given);
            default -> concrete(pattern);
        };
    }
}
