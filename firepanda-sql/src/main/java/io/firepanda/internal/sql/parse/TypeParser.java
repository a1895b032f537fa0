package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the names of types. */
final class TypeParser {
    private static final int DEFAULT_PRECISION = 18;
    private static final int DEFAULT_SCALE = 3;
    private static final int MILLISECOND_DIGITS = 3;
    private static final int MICROSECOND_DIGITS = 6;
    private static final int FLOAT_BITS = 24;
    private static final int DOUBLE_BITS = 53;
    private static final Set<String> UNSUPPORTED = Tokens.words(
            "uhugeint uint128 union bit bitstring variant geometry bignum varint timetz time_ns timestamptz_ns");

    private final Tokens tokens;

    TypeParser(Tokens tokens) {
        this.tokens = tokens;
    }

    DataType type() {
        int outside = tokens.descend();
        DataType type = element();
        while (tokens.at("[") || tokens.at("array")) {
            tokens.accept("array");
            tokens.deepen();
            if (tokens.accept("[ ]") || !tokens.accept("[")) {
                type = DataType.list(type);
            } else {
                type = DataType.array(type, modifier());
                tokens.expect("]");
            }
        }
        tokens.ascend(outside);
        return type;
    }

    private DataType element() {
        Token start = tokens.peek();
        if (!start.isLabel()) {
            throw tokens.expected("a type");
        }
        String name = Identifiers.fold(tokens.next().text());
        if (name.equals("tuple")) {
            return DataType.struct(tokens.parenthesizedList(() -> new Field("", type())));
        }
        TypeDescriptor named = TypeDescriptor.named(name);
        if (named == null && UNSUPPORTED.contains(name)) {
            throw tokens.unsupported("The type " + name.toUpperCase(Locale.ROOT), start);
        } else if (named == null) {
            return created(start);
        }
        return name.equals("float") ? floating(start) : rest(named, start);
    }

    /** Reads the words and parameters that may follow a type's name. Most types have none. */
    private DataType rest(TypeDescriptor named, Token start) {
        return switch (named.names().get(0)) {
            case "double" -> {
                tokens.accept("precision");
                yield DataType.DOUBLE;
            }
            case "decimal" -> decimal(start);
            case "varchar" -> text();
            case "time" -> time(start);
            case "timestamp" -> timestamp(start);
            case "interval" -> {
                Intervals.unit(tokens);
                yield DataType.INTERVAL;
            }
            case "struct" -> struct(start);
            case "map" -> map(start);
            case "enum" ->
                DataType.enumOf(tokens.parenthesized(() -> tokens.at(")") ? List.of() : tokens.list(this::label)));
            default -> named.type();
        };
    }

    private List<Integer> modifiers() {
        return tokens.accept("(") ? tokens.listUntil(")", this::modifier) : List.of();
    }

    private int modifier() {
        if (!tokens.at(Kind.NUMBER) || !tokens.peek().text().matches("\\d{1,9}")) {
            throw tokens.expected("a whole number");
        }
        return Integer.parseInt(tokens.next().text());
    }

    private DataType floating(Token start) {
        List<Integer> bits = modifiers();
        if (bits.size() > 1 || bits.stream().anyMatch(count -> count < 1 || count > DOUBLE_BITS)) {
            throw tokens.error("The precision of FLOAT must be from 1 to " + DOUBLE_BITS + " bits", start);
        }
        return bits.isEmpty() || bits.get(0) <= FLOAT_BITS ? DataType.FLOAT : DataType.DOUBLE;
    }

    private DataType decimal(Token start) {
        List<Integer> digits = modifiers();
        return switch (digits.size()) {
            case 0 -> DataType.decimal(DEFAULT_PRECISION, DEFAULT_SCALE);
            case 1 -> DataType.decimal(digits.get(0), 0);
            case 2 -> DataType.decimal(digits.get(0), digits.get(1));
            default -> throw tokens.error("DECIMAL takes only a precision and a scale", start);
        };
    }

    /** A length is allowed, and means nothing. */
    private DataType text() {
        if (!tokens.accept("character")) {
            tokens.accept("char");
        }
        tokens.accept("varying");
        modifiers();
        return DataType.VARCHAR;
    }

    private DataType time(Token start) {
        if (!modifiers().isEmpty()) {
            throw tokens.error("TIME takes no precision", start);
        } else if (hasZone()) {
            throw tokens.unsupported("The type TIME WITH TIME ZONE", start);
        }
        return DataType.TIME;
    }

    private DataType timestamp(Token start) {
        List<Integer> digits = modifiers();
        if (digits.size() > 1 || digits.stream().anyMatch(count -> count > 9)) {
            throw tokens.error("The precision of TIMESTAMP must be from 0 to 9", start);
        }
        int count = digits.isEmpty() ? MICROSECOND_DIGITS : digits.get(0);
        DataType local = count == 0
                ? DataType.TIMESTAMP_S
                : count <= MILLISECOND_DIGITS
                        ? DataType.TIMESTAMP_MS
                        : count <= MICROSECOND_DIGITS ? DataType.TIMESTAMP : DataType.TIMESTAMP_NS;
        if (!hasZone()) {
            return local;
        } else if (!local.equals(DataType.TIMESTAMP)) {
            throw tokens.unsupported("A TIMESTAMP WITH TIME ZONE of other than microseconds", start);
        }
        return DataType.TIMESTAMPTZ;
    }

    private DataType created(Token first) {
        List<String> name = new ArrayList<>(List.of(first.text()));
        while (tokens.accept(".")) {
            name.add(tokens.label());
        }
        DataType type = tokens.createdType(name);
        if (type == null) {
            throw tokens.error("There is no type named " + Identifiers.quote(String.join(".", name)), first);
        }
        return type;
    }

    private DataType map(Token start) {
        List<DataType> types = tokens.parenthesizedList(this::type);
        if (types.size() != 2) {
            throw tokens.error("MAP takes the types of its keys and of its values", start);
        }
        return DataType.map(types.get(0), types.get(1));
    }

    private String label() {
        if (!tokens.at(Kind.STRING)) {
            throw tokens.expected("a label in quotes");
        }
        return tokens.next().text();
    }

    private boolean hasZone() {
        return !tokens.accept("without time zone") && tokens.accept("with time zone");
    }

    private DataType struct(Token start) {
        List<Field> fields = tokens.parenthesizedList(() -> new Field(tokens.label(), type()));
        if (fields.stream()
                        .map(field -> Identifiers.fold(field.name()))
                        .distinct()
                        .count()
                < fields.size()) {
            throw tokens.error("The fields of a STRUCT must have different names", start);
        }
        return DataType.struct(fields);
    }
}
