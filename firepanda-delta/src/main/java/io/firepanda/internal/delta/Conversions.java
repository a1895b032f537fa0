package io.firepanda.internal.delta;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.FilePart;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.function.UnaryOperator;

/** Brings a file's column to the table's type. The file may be older than a change of the schema, or name its fields otherwise. */
record Conversions(DataFile file, Widening casts) {
    /**
     * First a cast matches fields by name and widens values. What then differs is only labels: the names of fields, and whether a
     * timestamp is in UTC, which Spark's files do not say.
     *
     * @param named the table's type, with the file's names for its fields
     */
    FilePart.Conversion of(DataType stored, DataType named, DataType wanted) {
        DataType cast = castTarget(stored, named);
        return context -> {
            UnaryOperator<Vector> first =
                    cast.equals(stored) ? UnaryOperator.identity() : casts.cast(stored, cast, context);
            Vector relabelled = Vector.of(wanted);
            return cast.equals(wanted)
                    ? first
                    : input -> {
                        relabelled.reset(0);
                        relabelled.append(first.apply(input));
                        return relabelled;
                    };
        };
    }

    private DataType castTarget(DataType stored, DataType named) {
        if (stored.equals(named) || stored.equals(DataType.NULL)) {
            return named;
        } else if (stored.isNested() && stored.kind() == named.kind()) {
            return stored.kind() == DataType.Kind.STRUCT
                    ? structTarget(new Schema(stored.fields()), named)
                    : stored.kind() == DataType.Kind.MAP
                            ? DataType.map(
                                    castTarget(stored.keyType(), named.keyType()),
                                    castTarget(stored.valueType(), named.valueType()))
                            : DataType.list(castTarget(stored.elementType(), named.elementType()));
        } else if (LogValues.isTimestamp(named)
                && (LogValues.isTimestamp(stored)
                        || stored.equals(DataType.TIMESTAMP_NS)
                        || stored.equals(DataType.DATE))) {
            return stored.equals(DataType.TIMESTAMPTZ) ? stored : DataType.TIMESTAMP;
        }
        boolean isWidened = stored.isNumeric()
                && named.isNumeric()
                && (named.isFloatingPoint() || (!stored.isFloatingPoint() && scale(stored) <= scale(named)));
        if (isWidened
                || (named.equals(DataType.VARCHAR) && (stored.equals(DataType.JSON) || stored.equals(DataType.UUID)))) {
            return named;
        }
        throw file.corrupt("it has values of the type " + stored + " where its table has " + named);
    }

    private static int scale(DataType number) {
        return number.isInteger() ? 0 : number.scale();
    }

    private DataType structTarget(Schema stored, DataType named) {
        if (named.fields().stream().allMatch(field -> stored.indexOf(field.name()) < 0)) {
            throw new UnsupportedFeatureException("Reading " + file.name()
                    + " is not supported, since one of its structs has none of the fields that its table has now");
        }
        return DataType.struct(Lists.map(
                named.fields(),
                field -> stored.indexOf(field.name()) < 0
                        ? field
                        : new Field(
                                field.name(),
                                castTarget(
                                        stored.field(stored.indexOf(field.name()))
                                                .type(),
                                        field.type()))));
    }
}
