package io.firepanda.internal.plan.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, implicitly or by a cast, and the type in which several values meet. */
public final class Coercion {
    /** The cost of a conversion that does not happen implicitly. */
    public static final int NONE = -1;

    private static final int STRING_LITERAL_COST = 20;
    private static final int INTEGER_LITERAL_DISCOUNT = 90;

    private static final Set<Kind> TEXTS = EnumSet.of(Kind.NULL, Kind.VARCHAR, Kind.JSON, Kind.ENUM);

    private Coercion() {}

    /** What it costs to pass an argument as a type, or {@link #NONE}. The overload with the least sum is chosen. */
    public static int implicitCost(Argument from, DataType to) {
        if (isStringLiteral(from)) {
            return to.kind() == Kind.VARCHAR ? 1 : STRING_LITERAL_COST;
        }
        if (from.isLiteral()
                && from.type().isInteger()
                && to.isInteger()
                && !from.type().equals(to)
                && fits(from, to)) {
            return preference(to) - INTEGER_LITERAL_DISCOUNT;
        }
        return implicitCost(from.type(), to);
    }

    static boolean isStringLiteral(Argument argument) {
        return argument.isLiteral() && argument.type().kind() == Kind.VARCHAR;
    }

    private static boolean fits(Argument literal, DataType type) {
        return literal.constant()
                .get()
                .filter(value -> !value.isNull())
                .map(value -> new Int128().set(value.unscaled()).fits(type))
                .orElse(false);
    }

    static int implicitCost(DataType from, DataType to) {
        if (from.equals(to)) {
            return 0;
        }
        if (from.kind() == Kind.NULL) {
            return preference(to);
        }
        if (from.kind() == Kind.ARRAY ? to.kind() == Kind.LIST : to.kind() == Kind.MAP && isEntryList(from)) {
            int members = implicitCost(from.elementType(), to.elementType());
            return members == NONE ? NONE : members + 1;
        }
        if (from.kind() != to.kind()) {
            return widens(from, to) ? preference(to) : NONE;
        }
        return switch (from.kind()) {
            case LIST, MAP -> implicitCost(from.elementType(), to.elementType());
            case ARRAY ->
                from.arrayLength() == to.arrayLength() ? implicitCost(from.elementType(), to.elementType()) : NONE;
            case ENUM -> NONE;
            case STRUCT -> structCost(from, to);
            default -> 0;
        };
    }

    /** Whether a type is a LIST or an ARRAY, which the functions on lists take alike. */
    public static boolean isSequence(DataType type) {
        return type.kind() == Kind.LIST || type.kind() == Kind.ARRAY;
    }

    /** An ARRAY as a LIST, and any other type as it is. */
    static DataType unsized(DataType type) {
        return type.kind() == Kind.ARRAY ? DataType.list(type.elementType()) : type;
    }

    /**
     * Whether a type is a list of {@code STRUCT(key, value)}, which is what files and Java give for a map by default.
     */
    static boolean isEntryList(DataType type) {
        return type.kind() == Kind.LIST
                && type.elementType().kind() == Kind.STRUCT
                && Lists.map(type.elementType().fields(), Field::name).equals(List.of("key", "value"));
    }

    private static boolean widens(DataType from, DataType to) {
        return switch (from.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT ->
                to.isInteger()
                        ? TypeDescriptor.of(to)
                                .range()
                                .contains(TypeDescriptor.of(from).range())
                        : to.isNumeric();
            case FLOAT, DECIMAL -> to.isFloatingPoint();
            case DATE, TIMESTAMP, TIMESTAMP_S, TIMESTAMP_MS ->
                to.kind() == Kind.TIMESTAMP || to.kind() == Kind.TIMESTAMPTZ;
            case TIMESTAMP_NS -> to.kind() == Kind.TIMESTAMP;
            case JSON, ENUM -> to.kind() == Kind.VARCHAR;
            case VARCHAR -> to.kind() == Kind.UUID || to.kind() == Kind.JSON;
            case LIST -> to.kind() == Kind.JSON && from.elementType().equals(to);
            default -> false;
        };
    }

    /** Ranks the targets of a conversion: the lower, the likelier to be meant. */
    static int preference(DataType target) {
        return switch (target.kind()) {
            case BIGINT -> 101;
            case INTEGER -> 102;
            case HUGEINT -> 103;
            case DOUBLE -> 104;
            case DECIMAL -> 105;
            case TIMESTAMP -> 120;
            case TIMESTAMPTZ -> 123;
            case VARCHAR -> 149;
            case LIST, STRUCT, MAP, ARRAY -> 160;
            default -> 110;
        };
    }

    private static int structCost(DataType from, DataType to) {
        int[] sources = fieldSources(from, to);
        if (sources == null || from.fields().size() != sources.length) {
            return NONE;
        }
        int total = 0;
        for (int index = 0; index < sources.length; index++) {
            int cost = sources[index] < 0
                    ? NONE
                    : implicitCost(
                            from.fields().get(sources[index]).type(),
                            to.fields().get(index).type());
            if (cost == NONE) {
                return NONE;
            }
            total += cost;
        }
        return total;
    }

    /**
     * For each field of {@code to}, the field of {@code from} that a cast fills it with, or -1 for NULL. Structs match by
     * name and tuples by position. Null if they do not match at all.
     */
    public static int @Nullable [] fieldSources(DataType from, DataType to) {
        List<Field> targets = to.fields();
        if (from.isTuple() || to.isTuple()) {
            return from.fields().size() == targets.size()
                    ? IntStream.range(0, targets.size()).toArray()
                    : null;
        }
        int[] sources = targets.stream()
                .mapToInt(target -> fieldIndex(from, target.name()))
                .toArray();
        return from.equals(to) || Arrays.stream(sources).anyMatch(source -> source >= 0) ? sources : null;
    }

    /** The position of a struct's field, named in any letter case; or -1. */
    public static int fieldIndex(DataType struct, String name) {
        return struct.fields().stream()
                .map(field -> Identifiers.fold(field.name()))
                .toList()
                .indexOf(Identifiers.fold(name));
    }

    /** The type of CASE, COALESCE or VALUES over these operands, combined from the left; null if they do not mix. */
    public static @Nullable DataType commonType(List<Argument> operands) {
        return CommonType.IMPLICIT.of(operands);
    }

    /** The type in which =, &lt;&gt;, IN and join keys compare. Any two types have one, though the cast to it may raise. */
    public static @Nullable DataType comparisonType(List<Argument> operands) {
        return forComparison(CommonType.FORCED.of(operands), operands);
    }

    /** The type in which &lt;, &lt;=, &gt;, &gt;= and BETWEEN compare; null if the operands need an explicit cast. */
    public static @Nullable DataType orderingType(List<Argument> operands) {
        return forComparison(CommonType.IMPLICIT.of(operands), operands);
    }

    /** A comparison keeps every digit after the point, and reads text as the type that it is compared with. */
    private static @Nullable DataType forComparison(@Nullable DataType common, List<Argument> operands) {
        Stream<DataType> types = operands.stream().map(Argument::type);
        if (common != null && common.kind() == Kind.DECIMAL) {
            return DataType.decimal(
                    common.precision(), types.mapToInt(DataType::scale).max().orElse(0));
        }
        if (common != null && (common.kind() == Kind.VARCHAR || common.kind() == Kind.JSON)) {
            return types.filter(type -> !TEXTS.contains(type.kind()))
                    .reduce(Coercion::setOpType)
                    .orElse(common);
        }
        return common;
    }

    /** The type of a column of a set operation. Types that do not mix take the more general of the two. */
    public static DataType setOpType(DataType left, DataType right) {
        return requireNonNull(CommonType.FORCED.of(List.of(Argument.of(left), Argument.of(right))));
    }

    /**
     * Whether a cast binds. Only structs that do not match fail here: a cast such as INTEGER to DATE binds, keeps NULLs,
     * and raises for every other value.
     */
    public static boolean isCastable(DataType from, DataType to) {

        return !castsByMembers(from, to) || allMembers(from, to, Coercion::isCastable);
    }

    /** Whether a cast converts each element or field on its own. */
    public static boolean castsByMembers(DataType from, DataType to) {
        return from.isNested()
                && Lane.of(from) == Lane.of(to)
                && (from.kind() != Kind.MAP || canHoldEntries(to))
                && (to.kind() != Kind.MAP || canHoldEntries(from));
    }

    private static boolean canHoldEntries(DataType list) {
        return list.elementType().kind() == Kind.STRUCT || list.elementType().kind() == Kind.NULL;
    }

    /** Whether even TRY_CAST can raise, as it does for the keys of a MAP. */
    public static boolean tryCastCanRaise(DataType to) {
        return to.kind() == Kind.MAP
                || (Lane.of(to) == Lane.LIST
                        ? tryCastCanRaise(to.elementType())
                        : to.isNested() && to.fields().stream().anyMatch(field -> tryCastCanRaise(field.type())));
    }

    /** Whether some value of {@code from} has no counterpart in {@code to}. */
    public static boolean castCanRaise(DataType from, DataType to) {
        if (from.equals(to) || from.kind() == Kind.NULL || to.kind() == Kind.VARCHAR) {
            return false;
        }
        if (castsByMembers(from, to)) {
            return to.kind() == Kind.ARRAY
                    || to.kind() == Kind.MAP
                    || !allMembers(from, to, (source, target) -> !castCanRaise(source, target));
        }
        if (!from.isNumeric() && from.kind() != Kind.BOOLEAN) {
            return !(from.kind() == Kind.TIMESTAMP && to.kind() == Kind.DATE);
        }
        return switch (to.kind()) {
            case BOOLEAN, DOUBLE -> false;
            case FLOAT -> from.kind() == Kind.DOUBLE;
            default -> from.isFloatingPoint() || !Decimals.isExact(to) || !holds(from, to);
        };
    }

    private static boolean holds(DataType from, DataType to) {
        ValueRange source = from.kind() == Kind.BOOLEAN
                ? new ValueRange(BigInteger.ZERO, BigInteger.ONE)
                : requireNonNull(ValueRange.of(from));
        return requireNonNull(ValueRange.of(to))
                .contains(new ValueRange(rescale(source.min(), from, to), rescale(source.max(), from, to)));
    }

    private static BigInteger rescale(BigInteger unscaled, DataType from, DataType to) {
        return new BigDecimal(unscaled, from.scale())
                .setScale(to.scale(), RoundingMode.HALF_UP)
                .unscaledValue();
    }

    private static boolean allMembers(DataType from, DataType to, BiPredicate<DataType, DataType> test) {
        if (Lane.of(from) == Lane.LIST) {
            return test.test(from.elementType(), to.elementType());
        }
        int[] sources = fieldSources(from, to);
        return sources != null
                && IntStream.range(0, sources.length)
                        .allMatch(index -> sources[index] < 0
                                || test.test(
                                        from.fields().get(sources[index]).type(),
                                        to.fields().get(index).type()));
    }
}
