package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.ConflictException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.memory.MemoryPool;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest {
    private final Firepanda fp = Firepanda.builder().threads(2).open();
    private final ExecutorService other = Executors.newSingleThreadExecutor();

    @BeforeEach
    void createAccounts() {
        fp.execute(
                "CREATE TABLE account (id INTEGER PRIMARY KEY, balance BIGINT); INSERT INTO account SELECT range, 100 FROM range(10)");
    }

    @AfterEach
    void close() {
        other.shutdownNow();
        fp.close();
    }

    private Object value(String sql) {
        try (DataFrame rows = fp.query(sql).collect()) {
            return rows.rows().findFirst().orElseThrow().get(0);
        }
    }

    private <T> T elsewhere(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, other).join();
    }

    @Test
    void seesItsSnapshotAndItsOwnChangesWhichOthersDoNot() {
        DataFrame before = fp.table("account").collect();
        try (Transaction transaction = fp.begin()) {
            elsewhere(() -> fp.execute("DELETE FROM account WHERE id = 9; CREATE TABLE later (a INT)"));
            fp.execute(
                    "UPDATE account SET balance = 0 WHERE id < 5; CREATE VIEW poor AS FROM account WHERE balance = 0");
            assertThat(fp.table("account").rows().count()).isEqualTo(10);
            assertThat(fp.table("poor").rows().count()).isEqualTo(5);
            assertThatThrownBy(() -> fp.table("later")).isInstanceOf(BindingException.class);
            assertThat(elsewhere(() -> value("SELECT min(balance) FROM account")))
                    .isEqualTo(100L);
            transaction.commit();
            assertThatThrownBy(transaction::commit).isInstanceOf(IllegalStateException.class);
        }
        assertThat(elsewhere(() -> value("SELECT list(balance)::VARCHAR FROM account")))
                .isEqualTo("[0, 0, 0, 0, 0, 100, 100, 100, 100]");
        assertThat(before.rows()).hasSize(10).allMatch(row -> row.get(1).equals(100L));
    }

    @Test
    void closingRollsBackAndAFailedStatementChangesNothing() {
        long held = fp.memoryInUse();
        try (Transaction transaction = fp.begin()) {
            fp.execute("DELETE FROM account WHERE id > 0");
            assertThatThrownBy(() -> fp.execute("INSERT INTO account VALUES (5, 1), (0, 1)"))
                    .isInstanceOf(DataException.class);
            assertThatThrownBy(fp::begin).hasMessageContaining("open already");
            assertThat(value("SELECT count(*) FROM account")).isEqualTo(1L);
            transaction.rollback();
        }
        assertThat(value("SELECT count(*) FROM account")).isEqualTo(10L);
        assertThat(fp.memoryInUse()).isEqualTo(held);
        fp.execute("BEGIN READ ONLY");
        assertThatThrownBy(() -> fp.execute("TRUNCATE account")).hasMessageContaining("READ ONLY");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        UPDATE account SET balance = 1 WHERE id = 1 | UPDATE account SET balance = balance WHERE id = 1
        DELETE FROM account WHERE id = 1            | UPDATE account SET balance = 2 WHERE id <= 1
        UPDATE account SET balance = 1 WHERE id = 1 | TRUNCATE account
        INSERT INTO account VALUES (20, 1)          | INSERT INTO account VALUES (20, 2)
        UPDATE account SET id = 20 WHERE id = 1     | INSERT INTO account VALUES (20, 2)
        INSERT INTO account VALUES (20, 1)          | ALTER TABLE account ADD COLUMN name VARCHAR
        DROP TABLE account                          | INSERT INTO account VALUES (20, 2)
        CREATE TABLE t (a INT)                      | CREATE VIEW t AS SELECT 1
        CREATE TABLE s.t (a INT)                    | DROP SCHEMA s
        """)
    void theSecondOfTwoThatConflictIsRolledBack(String second, String first) {
        fp.execute("CREATE SCHEMA s");
        Transaction transaction = fp.begin();
        fp.execute(second + "; CREATE TABLE beside (a INT)");
        elsewhere(() -> fp.execute(first));
        assertThatThrownBy(transaction::commit)
                .isInstanceOfSatisfying(
                        ConflictException.class, e -> assertThat(e.sqlState()).isEqualTo("40001"));
        assertThatThrownBy(() -> fp.table("beside")).isInstanceOf(BindingException.class);
    }

    @Test
    void changesToOtherRowsOfOneTableAreBothKept() {
        try (Transaction transaction = fp.begin()) {
            fp.execute(
                    "INSERT INTO account VALUES (20, 1), (21, 1); UPDATE account SET balance = 2 WHERE id IN (0, 20); DELETE FROM account WHERE id IN (1, 21)");
            elsewhere(
                    () -> fp.execute(
                            "INSERT INTO account VALUES (30, 3); UPDATE account SET balance = 4 WHERE id IN (2, 30); DELETE FROM account WHERE id BETWEEN 3 AND 9"));
            transaction.commit();
        }
        assertThat(value("SELECT string_agg(id || '=' || balance) FROM account"))
                .isEqualTo("0=2,2=4,30=4,20=2");
        assertThat(value("SELECT balance FROM account WHERE id = 20")).isEqualTo(2L);
    }

    @Test
    void statementsOutsideTransactionsNeverConflict() {
        inThreads(thread -> {
            for (int round = 0; round < 100; round++) {
                fp.execute(
                        "UPDATE account SET balance = balance + 1 WHERE id = 0; INSERT INTO account VALUES (50, 1) ON CONFLICT DO UPDATE SET balance = balance + 1");
            }
        });
        assertThat(value("SELECT list(balance)::VARCHAR FROM account WHERE id IN (0, 50)"))
                .isEqualTo("[500, 400]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void transfersKeepTheirTotal(boolean withFaults) {
        fp.execute("CREATE TABLE transfer (source INTEGER, target INTEGER)");
        MemoryPool memory = Internals.session(fp).memory();
        Random faults = new Random(7);
        memory.inject(point -> {
            if (withFaults && faults.nextInt(400) == 0) {
                throw new MemoryLimitException("Injected");
            }
        });
        AtomicLong committed = new AtomicLong();
        inThreads(thread -> {
            Random random = new Random(thread);
            for (int round = 0; round < 150; round++) {
                try (Transaction transaction = fp.begin()) {
                    int source = random.nextInt(10);
                    int target = random.nextInt(10);
                    fp.execute("UPDATE account SET balance = balance - 1 WHERE id = ?", source);
                    fp.execute("INSERT INTO transfer VALUES (?, ?)", source, target);
                    fp.execute("UPDATE account SET balance = balance + 1 WHERE id + 0 = ?", target);
                    assertThat(value("SELECT sum(balance)::BIGINT FROM account"))
                            .isEqualTo(1000L);
                    transaction.commit();
                    committed.incrementAndGet();
                } catch (ConflictException | MemoryLimitException rolledBack) {
                    continue;
                }
            }
        });
        memory.inject(null);
        assertThat(value("SELECT count(*) FROM transfer")).isEqualTo(committed.get());
        assertThat(committed.get()).isGreaterThan(50);
        assertThat(
                        value(
                                "SELECT bool_and(balance = 100 + (SELECT count_if(target = id) - count_if(source = id) FROM transfer)) FROM account"))
                .isEqualTo(true);
        fp.execute("DROP TABLE account, transfer");
        assertThat(fp.memoryInUse()).isZero();
    }

    private static void inThreads(IntConsumer work) {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            IntStream.range(0, 4)
                    .mapToObj(thread -> CompletableFuture.runAsync(() -> work.accept(thread), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }
}
