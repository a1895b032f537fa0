package io.firepanda.internal.io.csv;

import io.firepanda.types.DataType;

/**
 * How a column's cells become values.
 *
 * @param decimal the decimal separator of numbers that may have thousands separators; {@link #AS_SQL} if they are cast
 * @param order {@link Forms#DAY_FIRST} or {@link Forms#MONTH_FIRST} for dates as people write them; {@link #AS_SQL} if they are cast
 */
record CellConversion(DataType type, int decimal, int order) {
    static final int AS_SQL = 0;
    static final CellConversion TEXT = new CellConversion(DataType.VARCHAR, AS_SQL, AS_SQL);
}
