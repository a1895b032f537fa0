package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two ways to find one type for several operands. */
enum CommonType {
    /** Only by implicit conversions. */
    IMPLICIT,

    /** Where there is none, by a cast to the more general type. */
    FORCED;

    private static final List<Kind> BY_GENERALITY = List.of(
            Kind.NULL,
            Kind.BOOLEAN,
            Kind.TINYINT,
            Kind.UTINYINT,
            Kind.SMALLINT,
            Kind.USMALLINT,
            Kind.INTEGER,
            Kind.UINTEGER,
            Kind.BIGINT,
            Kind.UBIGINT,
            Kind.HUGEINT,
            Kind.DECIMAL,
            Kind.FLOAT,
            Kind.DOUBLE,
            Kind.TIME,
            Kind.DATE,
            Kind.TIMESTAMP_S,
            Kind.TIMESTAMP_MS,
            Kind.TIMESTAMP,
            Kind.TIMESTAMP_NS,
            Kind.TIMESTAMPTZ,
            Kind.INTERVAL,
            Kind.VARCHAR,
            Kind.JSON,
            Kind.BLOB,
            Kind.UUID,
            Kind.STRUCT,
            Kind.ARRAY,
            Kind.LIST,
            Kind.MAP);

    /** Any two of these meet in the finer. */
    private static final List<Kind> WALL_CLOCKS =
            BY_GENERALITY.subList(BY_GENERALITY.indexOf(Kind.DATE), BY_GENERALITY.indexOf(Kind.TIMESTAMPTZ));

    /** Combines from the left. A literal adapts only to its first partner. */
    @Nullable
    DataType of(List<Argument> operands) {
        Argument result = operands.isEmpty() ? Argument.of(DataType.NULL) : operands.get(0);
        for (int index = 1; index < operands.size(); index++) {
            DataType combined = combine(result, operands.get(index));
            if (combined == null) {
                return null;
            }
            result = Argument.of(combined);
        }
        return result.type();
    }

    private @Nullable DataType combine(Argument left, Argument right) {
        DataType first = left.type();
        DataType second = right.type();
        if (first.equals(second) || second.kind() == Kind.NULL) {
            return first;
        }
        if (first.kind() != Kind.NULL && (first.kind() == Kind.ENUM || second.kind() == Kind.ENUM)) {
            return first.kind() == Kind.ENUM
                    ? combine(Argument.of(DataType.VARCHAR), right)
                    : combine(left, Argument.of(DataType.VARCHAR));
        }
        if (first.kind() == Kind.NULL || Coercion.isStringLiteral(left)) {
            return second;
        }
        if (Coercion.isStringLiteral(right)) {
            return first;
        }
        if (left.isLiteral() && right.isLiteral()) {
            return combine(first, second);
        }
        DataType combined = Lane.of(first) == Lane.LIST && Lane.of(second) == Lane.LIST
                ? lists(first, second)
                : first.kind() == second.kind() ? sameKind(first, second) : differentKinds(left, right);
        if (combined != null || this == IMPLICIT) {
            return combined;
        }
        return BY_GENERALITY.indexOf(first.kind()) < BY_GENERALITY.indexOf(second.kind()) ? second : first;
    }

    private @Nullable DataType combine(DataType left, DataType right) {
        return combine(Argument.of(left), Argument.of(right));
    }

    private static @Nullable DataType differentKinds(Argument left, Argument right) {
        Kind first = left.type().kind();
        Kind second = right.type().kind();
        if (first == Kind.JSON || second == Kind.JSON) {
            return DataType.JSON;
        } else if (WALL_CLOCKS.contains(first) && WALL_CLOCKS.contains(second)) {
            return WALL_CLOCKS.indexOf(first) > WALL_CLOCKS.indexOf(second) ? left.type() : right.type();
        }
        int toRight = right.isLiteral() ? Coercion.NONE : Coercion.implicitCost(left, right.type());
        int toLeft = left.isLiteral() ? Coercion.NONE : Coercion.implicitCost(right, left.type());
        if (toRight != Coercion.NONE && (toLeft == Coercion.NONE || toRight < toLeft)) {
            return holding(right.type(), left.type());
        }
        if (toLeft != Coercion.NONE) {
            return holding(left.type(), right.type());
        }
        if (left.type().isInteger() && right.type().isInteger()) {
            return Stream.of(
                            left.type(),
                            right.type(),
                            DataType.SMALLINT,
                            DataType.INTEGER,
                            DataType.BIGINT,
                            DataType.HUGEINT)
                    .filter(type -> Stream.of(left, right)
                            .allMatch(side -> Coercion.implicitCost(side.type(), type) != Coercion.NONE))
                    .findFirst()
                    .orElseThrow();
        }
        return first == Kind.BOOLEAN && right.type().isInteger()
                ? right.type()
                : second == Kind.BOOLEAN && left.type().isInteger() ? left.type() : null;
    }

    private @Nullable DataType lists(DataType left, DataType right) {
        DataType element = combine(left.elementType(), right.elementType());
        if (element == null) {
            return null;
        }
        if (left.kind() == Kind.MAP || right.kind() == Kind.MAP) {
            boolean areMaps =
                    Stream.of(left, right).allMatch(type -> type.kind() == Kind.MAP || Coercion.isEntryList(type));
            return areMaps
                    ? DataType.map(
                            element.fields().get(0).type(),
                            element.fields().get(1).type())
                    : null;
        } else if (left.kind() == Kind.ARRAY && right.kind() == Kind.ARRAY) {
            return left.arrayLength() == right.arrayLength() ? DataType.array(element, left.arrayLength()) : null;
        }
        return DataType.list(element);
    }

    /** Widens a decimal, at its own scale, for the digits of an integer. */
    private static DataType holding(DataType target, DataType other) {
        if (target.kind() != Kind.DECIMAL) {
            return target;
        }
        int needed = Math.max(target.precision(), Decimals.asDecimal(other).precision() + target.scale());
        return DataType.decimal(Math.min(needed, DataType.MAX_PRECISION), target.scale());
    }

    private @Nullable DataType sameKind(DataType left, DataType right) {
        if (left.kind() == Kind.DECIMAL) {
            int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
            int scale = Math.min(Math.max(left.scale(), right.scale()), DataType.MAX_PRECISION - whole);
            return DataType.decimal(whole + scale, scale);
        }

        return struct(left, right);
    }

    /** Structs give the union of their fields; with a tuple the fields pair up by position. */
    private @Nullable DataType struct(DataType left, DataType right) {
        boolean byPosition = left.isTuple() || right.isTuple();
        if (byPosition && left.fields().size() != right.fields().size()) {
            return null;
        }
        List<Field> fields = new ArrayList<>(left.fields());
        for (int index = 0; index < right.fields().size(); index++) {
            Field field = right.fields().get(index);
            int partner = byPosition ? index : Coercion.fieldIndex(left, field.name());
            if (partner < 0) {
                fields.add(field);
                continue;
            }
            DataType type = combine(fields.get(partner).type(), field.type());
            if (type == null) {
                return null;
            }
            fields.set(
                    partner,
                    new Field(
                            left.isTuple() ? field.name() : fields.get(partner).name(), type));
        }
        return DataType.struct(fields);
    }
}
