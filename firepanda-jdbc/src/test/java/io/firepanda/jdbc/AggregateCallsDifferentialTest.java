package io.firepanda.jdbc;

import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.types.DataType;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compares every aggregate and window function of the registry with DuckDB, in groups and over random frames. */
class AggregateCallsDifferentialTest {
    private static final int CASES_PER_TABLE = 150;
    private static final List<AggregateFunction> AGGREGATES = RandomCalls.all(AggregateFunction.class);
    private static final List<WindowFunction> WINDOW_FUNCTIONS = RandomCalls.all(WindowFunction.class);

    private final RandomValues random = new RandomValues();
    private final RandomCalls calls = new RandomCalls(random);

    private interface Case {
        void compare(Differential both, int number) throws SQLException;
    }

    private void run(int inEveryBuild, Case each) throws SQLException {
        try (Differential both = new Differential(
                "QUANTILE requires a range argument",
                "PERCENTILEs can only take",
                "is not implemented for the window function \"+(first|last)_value",
                "Overflow in \\w+ of (INT(8|16)|UINT\\d+) ")) {
            for (int number = 0; number < Differential.cases(inEveryBuild); number++) {
                if (number % CASES_PER_TABLE == 0) {
                    both.setUp(calls.table());
                }
                each.compare(both, number);
            }
        }
    }

    @Test
    void aggregatesInGroups() throws SQLException {
        run(600, (both, number) -> {
            String call = calls.aggregate(AGGREGATES.get(number % AGGREGATES.size()));
            switch (random.below(6)) {
                case 0 -> both.compareValues(call, "0", "FROM t" + random.pick(";; WHERE id < 0; WHERE id = 1"));
                case 1 -> both.compareValues(call, "g", "FROM t GROUP BY ROLLUP (g)");
                case 2 -> both.compareValues(call, "id // 3", "FROM t GROUP BY id // 3");
                default -> both.compareValues(call, "g", "FROM t GROUP BY g");
            }
        });
    }

    @Test
    void aggregatesOverFrames() throws SQLException {
        run(450, (both, number) -> {
            String call = calls.aggregate(AGGREGATES.get(number % AGGREGATES.size()));
            both.compareValues(call + over(true), "id", "FROM t");
        });
    }

    @Test
    void framesOfEveryKeyType() throws SQLException {
        run(300, (both, number) -> both.compareValues("list(id ORDER BY id)" + over(true), "id", "FROM t"));
    }

    @Test
    void windowFunctions() throws SQLException {
        run(450, (both, number) -> {
            WindowFunction function = WINDOW_FUNCTIONS.get(number % WINDOW_FUNCTIONS.size());
            String name = function.name();
            String call = name + "(" + String.join(", ", calls.arguments(function));
            if (call.matches("fill\\(some_(time|tinyint|decimal_4_2_|timestamp_ns)")) {
                // DuckDB extrapolates to values that these types do not hold, and rounds nanoseconds as doubles.
                return;
            } else if (name.equals("fill")) {
                String key = random.pick("id;id * 37 % 101;id / 4;DATE '2024-01-01' + id") + calls.direction();
                call += random.oneIn(2)
                        ? ") OVER (PARTITION BY g ORDER BY " + key + ")"
                        : " ORDER BY " + key + ") OVER ()";
            } else {
                boolean isOrdered = random.oneIn(3);
                call += (isOrdered ? " ORDER BY " + calls.totalOrder() : "")
                        + (name.matches(".*_value|lead|lag") ? random.pick(";; IGNORE NULLS; RESPECT NULLS") : "")
                        + ")" + over(isOrdered || name.matches(".*rank|cume_dist"));
            }
            both.compareValues(call, "id", "FROM t");
        });
    }

    /** A window. Its order has ties only if the call is indifferent to how they fall. */
    private String over(boolean allowsTies) {
        String partition = random.pick(";PARTITION BY g ;PARTITION BY g, some_boolean ");
        String counts = "0;1;2;5;40;k IS NULL;id % 4;9223372036854775807";
        DataType type = allowsTies ? random.pick(RandomValues.TYPES) : DataType.INTEGER;
        String key = "ORDER BY " + (allowsTies ? RandomCalls.column(type, random.oneIn(3)) : "id") + calls.direction();
        return " OVER (" + partition
                + switch (random.below(7)) {
                    case 0 -> allowsTies && random.oneIn(2) ? "" : key;
                    case 1, 2 -> "ORDER BY " + calls.totalOrder() + frame("ROWS", counts);
                    case 3 -> key + frame("GROUPS", counts);
                    default -> key + frame("RANGE", distances(type));
                }
                + ")";
    }

    /** The offsets of a RANGE frame, or null if keys of the type have no distances. */
    private static String distances(DataType type) {
        String intervals =
                "INTERVAL 0 DAYS;INTERVAL 90 MINUTES;INTERVAL 13 HOURS;INTERVAL 7 DAYS;INTERVAL 1 MONTH;INTERVAL (id) HOURS";
        return switch (type.kind()) {
            case DATE -> intervals + ";0;3;id";
            case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> intervals;
            default -> type.isNumeric() ? "0;1;3;100;1.5;0.25::DOUBLE;id % 4" : null;
        };
    }

    private String frame(String unit, String offsets) {
        List<String> edges = offsets == null
                ? List.of("CURRENT ROW")
                : List.of("# PRECEDING", "# PRECEDING", "CURRENT ROW", "# FOLLOWING", "# FOLLOWING");
        int first = random.below(edges.size());
        int second = random.below(edges.size());
        String start = random.oneIn(5) ? "UNBOUNDED PRECEDING" : edges.get(Math.min(first, second));
        String end = random.oneIn(5) ? "UNBOUNDED FOLLOWING" : edges.get(Math.max(first, second));
        return " " + unit + " BETWEEN " + withOffset(start, offsets) + " AND " + withOffset(end, offsets)
                + random.pick(";;;; EXCLUDE CURRENT ROW; EXCLUDE GROUP; EXCLUDE TIES; EXCLUDE NO OTHERS");
    }

    private String withOffset(String edge, String offsets) {
        return offsets == null ? edge : edge.replace("#", "(" + random.pick(offsets) + ")");
    }
}
