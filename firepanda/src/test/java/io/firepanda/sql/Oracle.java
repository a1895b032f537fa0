package io.firepanda.sql;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB with its optimizer off, which is right where the two disagree. */
public final class Oracle implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 10;

    private final Connection connection;

    public Oracle() {
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        run("PRAGMA disable_optimizer");
        // On several threads, first() and last() depend on which finishes first.
        run("SET threads = 1");
        run("SET TimeZone = 'UTC'");
    }

    /** The outcome of a statement. An error's kind is DuckDB's message. */
    public Reply run(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            if (!statement.execute(sql)) {
                return Reply.NOTHING;
            }
            List<String> types = new ArrayList<>();
            ResultSet result = statement.getResultSet();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                types.add(result.getMetaData().getColumnTypeName(column));
            }
            // The driver prints some types its own way, so the values are fetched again as DuckDB's own text, unless
            // that would write again.
            ResultSet text = sql.contains("RETURNING")
                    ? result
                    : statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + "\n)");
            List<List<String>> rows = new ArrayList<>();
            while (text.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= types.size(); column++) {
                    row.add(text.getString(column));
                }
                rows.add(row);
            }
            return Reply.of(sql, types, rows);
        } catch (SQLException e) {
            return Reply.error(e.getMessage());
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
