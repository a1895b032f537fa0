package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.session.BatchInsert;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A statement with its parameters. */
record Execution(SqlStatement statement, List<Parameter> parameters) {
    List<Value> values() {
        return Lists.map(parameters, Parameter::value);
    }

    /** The statement, told of the parameters whose instants are not those that a cast in this zone would give. */
    SqlStatement in(ZoneId zone) {
        Map<Integer, Interval> offsets = new HashMap<>();
        for (int index = 0; index < parameters.size(); index++) {
            Interval offset = parameters.get(index).offset(zone);
            if (offset != null) {
                offsets.put(index, offset);
            }
        }
        return statement.withParameterOffsets(offsets);
    }

    /** The parameters of several executions of one statement. */
    static BatchInsert.Parameters parametersOf(List<Execution> executions) {
        return new BatchInsert.Parameters() {
            @Override
            public int size() {
                return executions.size();
            }

            @Override
            public Value get(int row, int parameter, DataType target) {
                return executions.get(row).parameters.get(parameter).valueFor(target);
            }
        };
    }
}
