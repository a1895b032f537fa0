package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.optimizer.Optimizer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Decorrelation and the optimizer against DuckDB with its own optimizer off. */
class RandomQueriesTest {
    private Connection ours;
    private Connection oracle;

    @BeforeProperty
    void open() throws SQLException {
        ours = DriverManager.getConnection("jdbc:firepanda:");
        oracle = DriverManager.getConnection("jdbc:duckdb:");
        for (String sql : RandomQueries.SETUP) {
            execute(ours, sql);
            execute(oracle, sql);
        }
        execute(oracle, "PRAGMA disable_optimizer");
        execute(oracle, "SET threads = 1");
    }

    @AfterProperty
    void close() throws SQLException {
        ours.close();
        oracle.close();
    }

    @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
    void answersAreTheOraclesWithAllPassesNoneAndAllButOne(@ForAll long seed) throws SQLException {
        String sql = RandomQueries.of(seed);
        List<String> expected = rows(oracle, sql);
        List<String> passes = Optimizer.switchNames();
        for (String disabled : List.of("all", "", passes.get(Math.floorMod(seed, passes.size())))) {
            execute(ours, "SET disabled_passes = '" + disabled + "'");
            assertThat(rows(ours, sql)).as("%s%nwithout '%s'", sql, disabled).isEqualTo(expected);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> rows(Connection connection, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(result.getString(1) + " " + result.getString(2));
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
