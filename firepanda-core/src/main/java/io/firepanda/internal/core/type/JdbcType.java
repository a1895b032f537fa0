package io.firepanda.internal.core.type;

/**
 * The type that JDBC reports, by its name in {@code java.sql.JDBCType}. As in the JDBC specification, it also settles
 * the class that {@code getObject} gives.
 */
public enum JdbcType {
    NULL,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    REAL,
    DOUBLE,
    DECIMAL,
    VARCHAR,
    VARBINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMP_WITH_TIMEZONE,
    ARRAY,
    STRUCT,
    OTHER
}
