package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.firepanda.Firepanda;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.namedparam.SqlParameterSourceUtils;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.jdbc.support.rowset.SqlRowSet;

/** The driver as applications use it: under HikariCP and Spring's templates. */
class PoolAndTemplateTest {
    public record Sale(long id, String region, BigDecimal unitPrice, LocalDate day) {}

    private static final Sale FIRST = new Sale(1, "north", new BigDecimal("9.50"), LocalDate.of(2024, 2, 29));
    private static final Sale SECOND = new Sale(2, null, new BigDecimal("0.25"), null);

    private final Firepanda fp = Firepanda.open();
    private HikariDataSource pool;
    private JdbcTemplate jdbc;

    @BeforeEach
    void open() {
        HikariConfig config = new HikariConfig();
        config.setDataSource(new FirepandaDataSource(fp));
        config.setMaximumPoolSize(3);
        pool = new HikariDataSource(config);
        jdbc = new JdbcTemplate(pool);
        jdbc.execute("CREATE TABLE sales (id BIGINT PRIMARY KEY, region VARCHAR, unit_price DECIMAL(9,2), day DATE)");
    }

    @AfterEach
    void close() {
        pool.close();
        fp.close();
    }

    private List<Sale> sales() {
        return jdbc.query("FROM sales ORDER BY id", new DataClassRowMapper<>(Sale.class));
    }

    private static Object[] cells(Sale sale) {
        return new Object[] {sale.id(), sale.region(), sale.unitPrice(), sale.day()};
    }

    @Test
    void parametersKeepTheirValuesAndNulls() {
        assertThat(jdbc.update("INSERT INTO sales VALUES (?, ?, ?, ?)", cells(FIRST)))
                .isEqualTo(1);
        assertThat(jdbc.update("INSERT INTO sales VALUES (?, ?, ?, ?)", cells(SECOND)))
                .isEqualTo(1);
        assertThat(sales()).containsExactly(FIRST, SECOND);
        LocalDateTime moment = LocalDateTime.of(2024, 3, 31, 2, 30);
        assertThat(jdbc.queryForObject("SELECT ?", LocalDateTime.class, moment)).isEqualTo(moment);
        assertThat(new NamedParameterJdbcTemplate(jdbc)
                        .queryForObject(
                                "SELECT sum(unit_price) FROM sales WHERE id IN (:ids)",
                                Map.of("ids", List.of(1, 2, 3)),
                                BigDecimal.class))
                .isEqualTo("9.75");
    }

    @Test
    void declaredTypesConvertTheArguments() {
        jdbc.update("INSERT INTO sales VALUES (?, ?, ?, ?)", new Object[] {"1", "north", 9.5, "2024-02-29"}, new int[] {
            Types.BIGINT, Types.VARCHAR, Types.DECIMAL, Types.DATE
        });
        assertThat(sales()).containsExactly(FIRST);
        assertThat(jdbc.queryForObject("SELECT ?", String.class, new SqlParameterValue(Types.NUMERIC, 1, 0.25)))
                .isEqualTo("0.3");
    }

    @Test
    void batchesCountTheirRows() {
        assertThat(jdbc.batchUpdate("INSERT INTO sales VALUES (?, ?, ?, ?)", List.of(cells(FIRST), cells(SECOND))))
                .containsExactly(1, 1);
        assertThat(jdbc.batchUpdate("INSERT INTO sales (id) VALUES (3), (4)", "INSERT INTO sales (id) VALUES (5)"))
                .containsExactly(2, 1);
        assertThat(sales()).hasSize(5).startsWith(FIRST, SECOND);
    }

    @Test
    void anInsertIsBuiltFromTheTablesMetadata() {
        SimpleJdbcInsert insert = new SimpleJdbcInsert(jdbc).withTableName("sales");
        insert.executeBatch(SqlParameterSourceUtils.createBatch(FIRST, SECOND));
        assertThat(insert.getInsertString()).contains("id, region, unit_price, day");
        assertThat(sales()).containsExactly(FIRST, SECOND);
    }

    @Test
    void resultsDescribeThemselves() throws Exception {
        jdbc.update("INSERT INTO sales VALUES (?, ?, ?, ?)", cells(FIRST));
        assertThat(jdbc.queryForMap("SELECT id, region FROM sales")).isEqualTo(Map.of("id", 1L, "region", "north"));
        SqlRowSet rows = jdbc.queryForRowSet("FROM sales");
        assertThat(rows.getMetaData().getColumnTypeName(3)).isEqualTo("DECIMAL(9,2)");
        assertThat(rows.next()).isTrue();
        assertThat(rows.getBigDecimal("unit_price")).isEqualTo("9.50");
        assertThat(JdbcUtils.extractDatabaseMetaData(pool, DatabaseMetaData::getDatabaseProductName))
                .isEqualTo("firepanda");
    }

    @Test
    void errorsAreTranslatedAndLeaveThePoolWorking() {
        assertThatThrownBy(() -> jdbc.execute("SELEC 1")).isInstanceOf(BadSqlGrammarException.class);
        assertThatThrownBy(() -> jdbc.update("INSERT INTO sales (id) VALUES (1), (1)"))
                .isInstanceOf(DataIntegrityViolationException.class);
        jdbc.setQueryTimeout(1);
        assertThatThrownBy(() -> jdbc.execute("SELECT sum(range % 7) FROM range(1000000000000000)"))
                .isInstanceOf(QueryTimeoutException.class);
        assertThat(sales()).isEmpty();
    }

    @Test
    void aPoolOpensItsOwnInstanceFromAUrl() {
        try (HikariDataSource own = new HikariDataSource()) {
            own.setJdbcUrl("jdbc:firepanda:?threads=1");
            own.setUsername("anyone");
            own.setReadOnly(true);
            assertThat(new JdbcTemplate(own).queryForObject("SELECT ? + 1", Integer.class, 41))
                    .isEqualTo(42);
        }
    }
}
