package io.firepanda.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.firepanda.Firepanda;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Ordinary work, with a commit and a rollback, through the libraries that applications use. */
class ClientsTest {
    private final Firepanda fp = Firepanda.open();
    private final DataSource source = new FirepandaDataSource(fp);

    public static final class Book {
        public Long id;
        public String title;
        public byte[] cover;
    }

    public interface Books {
        @Insert("INSERT INTO book (title, cover) VALUES (#{title}, #{cover,jdbcType=BLOB})")
        @Options(useGeneratedKeys = true, keyProperty = "id")
        void add(Book book);

        @Select("SELECT * FROM book WHERE id = #{id}")
        Book find(long id);

        @Update("UPDATE book SET title = upper(title)")
        int shout();
    }

    @BeforeEach
    void createTable() {
        fp.execute(
                "CREATE SEQUENCE ids; CREATE TABLE book (id BIGINT PRIMARY KEY DEFAULT nextval('ids'), title VARCHAR NOT NULL UNIQUE, cover BLOB)");
    }

    @AfterEach
    void close() {
        fp.close();
    }

    private List<Object> titles() {
        return fp.query("SELECT title FROM book ORDER BY id")
                .rows()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void jooq() {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        DSLContext sql = DSL.using(source, SQLDialect.DUCKDB);
        Table<?> book = sql.meta().getTables("book").get(0);
        Field<Long> id = book.field("id", Long.class);
        Field<String> title = book.field("title", String.class);
        assertThat(book.getPrimaryKey().getFields()).extracting(Field::getName).containsExactly("id");
        assertThat(book.getUniqueKeys()).hasSize(1);

        assertThat(sql.meta().ddl().toString()).contains("create table", "primary key");
        sql.transaction(work -> {
            assertThat(work.dsl()
                            .insertInto(book, title)
                            .values("a")
                            .values("b")
                            .returningResult(id)
                            .fetch(id))
                    .containsExactly(1L, 2L);
            work.dsl()
                    .insertInto(book, id, title)
                    .values(2L, "c")
                    .onConflict(id)
                    .doUpdate()
                    .set(title, DSL.excluded(title))
                    .execute();
            work.dsl()
                    .update(book)
                    .set(title, title.concat("!"))
                    .where(id.eq(1L))
                    .execute();
        });
        assertThatThrownBy(() -> sql.transaction(work -> {
                    work.dsl().deleteFrom(book).execute();
                    throw new IllegalStateException();
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(sql.select(title).from(book).orderBy(id).limit(5).fetch(title))
                .containsExactly("a!", "c");
    }

    @Test
    void myBatis() {
        Configuration configuration = new Configuration(new Environment("test", new JdbcTransactionFactory(), source));
        configuration.addMapper(Books.class);
        try (SqlSession session =
                new SqlSessionFactoryBuilder().build(configuration).openSession()) {
            Books books = session.getMapper(Books.class);
            Book book = new Book();
            book.title = "a";
            book.cover = new byte[] {1, 2};
            books.add(book);
            session.commit();
            assertThat(books.shout()).isEqualTo(1);
            assertThat(books.find(book.id).title).isEqualTo("A");
            session.rollback();
            assertThat(books.find(book.id)).usingRecursiveComparison().isEqualTo(book);
        }
        assertThat(titles()).containsExactly("a");
    }

    @Test
    void jdbi() {
        Jdbi jdbi = Jdbi.create(source);
        List<Long> ids = jdbi.inTransaction(handle -> handle.prepareBatch("INSERT INTO book (title) VALUES (:title)")
                .bind("title", "a")
                .add()
                .bind("title", "b")
                .add()
                .executePreparedBatch("id")
                .mapTo(Long.class)
                .list());
        jdbi.useTransaction(TransactionIsolationLevel.READ_COMMITTED, handle -> {
            assertThat(handle.execute("DELETE FROM book WHERE id = ?", 1)).isEqualTo(1);
            handle.rollback();
        });
        assertThat(ids).containsExactly(1L, 2L);
        assertThat(titles()).containsExactly("a", "b");
    }

    @Test
    void springsTransactionTemplate() {
        JdbcTemplate jdbc = new JdbcTemplate(source);
        TransactionTemplate transactions = new TransactionTemplate(new DataSourceTransactionManager(source));
        Number key = transactions.execute(status -> new SimpleJdbcInsert(jdbc)
                .withTableName("book")
                .usingGeneratedKeyColumns("id")
                .executeAndReturnKey(Map.of("title", "a")));
        assertThatThrownBy(() -> transactions.executeWithoutResult(status -> {
                    jdbc.update("INSERT INTO book (title) VALUES ('b')");
                    jdbc.update("INSERT INTO book (title) VALUES ('a')");
                }))
                .isInstanceOf(DataIntegrityViolationException.class);
        assertThat(key).isEqualTo(1L);
        assertThat(titles()).containsExactly("a");
    }

    @Test
    void hikariWithoutAutoCommit() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(source);
            pool.setAutoCommit(false);
            pool.setMaximumPoolSize(1);
            for (String title : List.of("kept", "abandoned", "also kept")) {
                try (Connection connection = pool.getConnection();
                        Statement statement = connection.createStatement()) {
                    statement.execute("INSERT INTO book (title) VALUES ('" + title + "')");
                    if (title.endsWith("kept")) {
                        connection.commit();
                    }
                }
            }
        }
        assertThat(titles()).containsExactly("kept", "also kept");
    }
}
