package io.firepanda.internal.jdbc;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.ConflictException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.ClosedException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the engine's errors into JDBC's. */
public final class SqlErrors {
    private static final String ENGINE_FAULT = "XX000";

    private SqlErrors() {}

    public static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(feature + " is not supported", "0A000");
    }

    /** A call that the object's state or the arguments do not allow. */
    public static SQLException misuse(String message) {
        return new SQLException(message, "HY010");
    }

    static SQLException closedConnection() {
        return new SQLNonTransientConnectionException("The connection is closed", "08003");
    }

    static SQLException closedResult() {
        return misuse("The result set is closed");
    }

    static <T extends @Nullable Object> T translating(Supplier<T> work) throws SQLException {
        try {
            return work.get();
        } catch (FirepandaException e) {
            throw translate(e);
        } catch (ClosedException e) {
            SQLException closed = e.isInstance() ? closedConnection() : closedResult();
            closed.initCause(e);
            throw closed;
        } catch (RuntimeException | AssertionError e) {
            throw new SQLException("Internal error: " + e, ENGINE_FAULT, e);
        }
    }

    private static SQLException translate(FirepandaException error) {
        String message = error.getMessage();
        if (error instanceof UnsupportedFeatureException) {
            return new SQLFeatureNotSupportedException(message, error.sqlState(), error);
        } else if (error instanceof SyntaxException || error instanceof BindingException) {
            return new SQLSyntaxErrorException(message, error.sqlState(), error);
        } else if (error instanceof DataException) {
            return new SQLDataException(message, error.sqlState(), error);
        } else if (error instanceof ConflictException) {
            return new SQLTransactionRollbackException(message, error.sqlState(), error);
        } else if (error instanceof CancelledException) {
            return new SQLTimeoutException(message, error.sqlState(), error);
        }
        return new SQLException(message, error.sqlState(), error);
    }
}
