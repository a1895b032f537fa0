package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.frame.BoundQuery;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Outcome;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses and runs the SQL text and parameters that the Java API is given. */
record SqlRunner(Session session) {
    /** A query, in which {@code self} may name a frame. */
    LazyFrame query(String sql, @Nullable Object[] parameters, @Nullable Query self) {
        List<SqlStatement> statements = session.call(operation -> operation.parse(sql));
        if (statements.size() != 1
                || !(statements.get(0).returnsRows() || statements.get(0).isExecute())) {
            throw new BindingException("query() takes one statement that gives rows. Use execute() for others.");
        }
        List<Value> values = values(statements.get(0), parameters);
        return session.call(operation -> {
            operation.describe(statements.get(0)::text);
            SqlStatement statement = statements.get(0).withTypes(operation.catalog());

            Relation written = statement.asRelation(values);
            if (written == null) {
                return runNow(statement, values, self, operation).lazy();
            }
            Relation relation = self == null
                    ? written
                    : new Relation.With(
                            List.of(new Relation.Cte("self", List.of(), self.relation(), false, false, List.of())),
                            written);
            BoundQuery bound = new BoundQuery(
                    operation, statement.text(), environment -> statement.bindQuery(environment, relation, values));
            Dependencies dependencies = Dependencies.warning(operation.context().warnings())
                    .plus(self == null ? Dependencies.NONE : self.dependencies());
            return new LazyFrame(Query.of(session, relation, bound, dependencies));
        });
    }

    /**
     * DESCRIBE, RETURNING and their like, which are not relations that a verb could build on. An EXECUTE that gives no
     * rows gives its count.
     */
    private DataFrame runNow(SqlStatement statement, List<Value> values, @Nullable Query self, Operation operation) {
        if (self != null) {
            operation.catalog().define("self", self.relation());
        }
        Outcome outcome = operation.execute(statement, values);
        Table rows = outcome.rows() != null
                ? outcome.rows()
                : Table.of(
                        Schema.of(new Field("Count", DataType.BIGINT)),
                        new Vector[] {Value.bigint(outcome.changedRows()).toVector()},
                        1,
                        session.memory());
        return new DataFrame(new HeldTable(session, rows), operation.context().warnings());
    }

    long execute(String sql, @Nullable Object[] parameters) {
        List<SqlStatement> statements = session.call(operation -> operation.parse(sql));
        if (statements.size() != 1 && parameters != null && parameters.length > 0) {
            throw new BindingException("Only a single statement can have parameters");
        }
        long changed = 0;
        for (SqlStatement statement : statements) {
            changed = session.call(operation -> {
                Outcome outcome = operation.execute(statement, values(statement, parameters));
                outcome.release();
                return outcome.changedRows();
            });
        }
        return changed;
    }

    /** Java passes a lone null as the array itself. */
    private List<Value> values(SqlStatement statement, @Nullable Object @Nullable [] parameters) {
        if (parameters == null) {
            return List.of(FromJava.value(null));
        }
        return parameters.length == 1 && parameters[0] instanceof Map<?, ?> named
                ? byName(statement, named)
                : Stream.of(parameters)
                        .map(parameter -> FromJava.value(parameter, session.conversions()))
                        .toList();
    }

    private List<Value> byName(SqlStatement statement, Map<?, ?> named) {
        Map<String, Value> byName = new HashMap<>();
        named.forEach((name, value) -> byName.put(String.valueOf(name), FromJava.value(value, session.conversions())));
        return statement.valuesByName(byName);
    }
}
