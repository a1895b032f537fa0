package io.firepanda.internal.jdbc;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Converts a parameter to the SQL type that {@code setObject} names, with the engine's own casts. */
record TargetTypes(Session session) {
    /** A decimal keeps the digits that it has. Any negative scale means the same. */
    static final int ANY_SCALE = -1;

    static JDBCType of(int code) throws SQLException {
        try {
            return JDBCType.valueOf(code);
        } catch (IllegalArgumentException unknown) {
            throw SqlErrors.unsupported("The SQL type " + code);
        }
    }

    static JDBCType of(SQLType type) throws SQLException {
        if (type instanceof JDBCType standard) {
            return standard;
        }
        throw SqlErrors.unsupported("The SQL type " + type);
    }

    /** An object as a parameter of a SQL type. A date or a timestamp of {@code java.sql} keeps its instant. */
    Parameter parameter(@Nullable Object object, @Nullable Calendar calendar, JDBCType target, int scale) {
        if (object instanceof Calendar own) {
            return parameter(own.getTime(), own, target, scale);
        } else if (target == JDBCType.DATE && object instanceof Date date && !(date instanceof Time)) {
            return Parameter.of(new java.sql.Date(date.getTime()), calendar);
        }
        Parameter given = Parameter.of(object, calendar);
        if (given.value().isNull()) {
            return given;
        }
        Value converted =
                convert(target == JDBCType.TIMESTAMP_WITH_TIMEZONE ? given.zoned() : given.value(), target, scale);
        boolean isLocal =
                converted.type().equals(DataType.TIMESTAMP) || converted.type().equals(DataType.DATE);
        return new Parameter(converted, isLocal ? given.instant() : null);
    }

    /** JDBC maps {@code BigInteger} to BIGINT, and frameworks {@code Float} to FLOAT, so those keep their own range and digits. */
    private Value convert(Value value, JDBCType target, int scale) {
        Kind kind = value.type().kind();
        return switch (target) {
            case OTHER, JAVA_OBJECT, NULL -> value;
            case BIT, BOOLEAN -> cast(value, DataType.BOOLEAN);
            case TINYINT -> cast(value, DataType.TINYINT);
            case SMALLINT -> cast(value, DataType.SMALLINT);
            case INTEGER -> cast(value, DataType.INTEGER);
            case BIGINT ->
                kind == Kind.HUGEINT && value.unscaled().bitLength() >= Long.SIZE
                        ? value
                        : cast(value, DataType.BIGINT);
            case REAL -> cast(value, DataType.FLOAT);
            case FLOAT -> kind == Kind.FLOAT ? value : cast(value, DataType.DOUBLE);
            case DOUBLE -> cast(value, DataType.DOUBLE);
            case DECIMAL, NUMERIC -> decimal(value, scale);
            case CHAR, VARCHAR, LONGVARCHAR, CLOB, NCHAR, NVARCHAR, LONGNVARCHAR, NCLOB ->
                cast(value, DataType.VARCHAR);
            case BINARY, VARBINARY, LONGVARBINARY, BLOB -> cast(value, DataType.BLOB);
            case DATE -> cast(value, DataType.DATE);
            case TIME -> cast(kind == Kind.TIMESTAMPTZ ? cast(value, DataType.TIMESTAMP) : value, DataType.TIME);
            case TIMESTAMP -> cast(value, DataType.TIMESTAMP);
            case TIMESTAMP_WITH_TIMEZONE -> cast(value, DataType.TIMESTAMPTZ);
            case ARRAY -> nested(value, Kind.LIST, target);
            case STRUCT -> nested(value, Kind.STRUCT, target);
            default -> throw new UnsupportedFeatureException("The SQL type " + target + " is not supported");
        };
    }

    Value cast(Value value, DataType type) {
        if (value.isNull() || value.type().equals(type)) {
            return new Value(type, value.payload());
        }
        ExprArena exprs = new PlanArena().exprs();
        return session.call(
                operation -> operation.catalog().evaluator().evaluate(exprs, exprs.cast(exprs.constant(value), type)));
    }

    /** These name no types for their members, so text is left for the statement to cast. */
    private static Value nested(Value value, Kind kind, JDBCType target) {
        if (value.type().kind() != kind && value.type().kind() != Kind.VARCHAR) {
            throw impossible(value, target);
        }
        return value;
    }

    /** A float stands for the digits that it prints as. */
    private Value decimal(Value value, int scale) {
        Value source = value.type().kind() == Kind.BOOLEAN ? cast(value, DataType.INTEGER) : value;
        if (!source.type().isNumeric() && source.type().kind() != Kind.VARCHAR) {
            throw impossible(value, JDBCType.DECIMAL);
        }
        try {
            BigDecimal number =
                    new BigDecimal(TextFormatter.format(source, ZoneOffset.UTC).strip());
            return FromJava.value(scale < 0 ? number : rounded(number, scale));
        } catch (NumberFormatException e) {
            throw impossible(value, JDBCType.DECIMAL);
        }
    }

    /** Looks at the magnitude first, since rescaling 1e999999999 would write out all its digits. */
    private static BigDecimal rounded(BigDecimal number, int scale) {
        long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
        if (Math.max(0, wholeDigits) + scale > DataType.MAX_PRECISION) {
            throw new DataException("The value " + number + " with a scale of " + scale + " has more than the "
                    + DataType.MAX_PRECISION + " digits of a DECIMAL");
        }
        boolean vanishes = number.signum() == 0 || wholeDigits < -scale;
        return (vanishes ? BigDecimal.ZERO : number).setScale(scale, RoundingMode.HALF_UP);
    }

    private static DataException impossible(Value value, JDBCType target) {
        return new DataException("The " + value.type() + " value " + TextFormatter.format(value, ZoneOffset.UTC)
                + " cannot be converted to " + target);
    }
}
