package io.firepanda.internal.jdbc;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.Catalog;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a statement give back the generated keys that a caller has asked for. */
@FunctionalInterface
interface KeyRequest {
    KeyRequest NONE = (statement, catalog) -> statement;

    SqlStatement apply(SqlStatement statement, Catalog catalog);

    static KeyRequest of(int flag) throws SQLException {
        if (flag != Statement.RETURN_GENERATED_KEYS && flag != Statement.NO_GENERATED_KEYS) {
            throw SqlErrors.misuse(flag + " is neither RETURN_GENERATED_KEYS nor NO_GENERATED_KEYS");
        }
        return flag == Statement.NO_GENERATED_KEYS ? NONE : (statement, catalog) -> statement.withKeys(List.of());
    }

    static KeyRequest of(String @Nullable [] names) {
        return names == null ? NONE : (statement, catalog) -> statement.withKeys(List.of(names));
    }

    static KeyRequest of(int @Nullable [] positions) {
        return positions == null
                ? NONE
                : (statement, catalog) -> {
                    List<String> names = statement.targetColumns(catalog);
                    if (!names.isEmpty()
                            && IntStream.of(positions).anyMatch(position -> position < 1 || position > names.size())) {
                        throw new BindingException(
                                "The table has " + names.size() + " columns, and so not " + Arrays.toString(positions));
                    }
                    return names.isEmpty()
                            ? statement
                            : statement.withKeys(IntStream.of(positions)
                                    .mapToObj(position -> names.get(position - 1))
                                    .toList());
                };
    }
}
