package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With file access off, neither SQL nor a stored plan reaches a file or loosens a limit. */
class UntrustedSqlTest {
    @TempDir
    Path folder;

    private final Firepanda fp = Firepanda.builder()
            .fileAccess(false)
            .threads(2)
            .memoryLimit(100_000_000)
            .maxTempDirectorySize(1_000_000_000)
            .queryTimeout(Duration.ofMinutes(1))
            .open();

    @AfterEach
    void close() {
        fp.close();
    }

    private static void assertRefused(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(FileAccessException.class).hasMessageContaining("turned off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "arrow"})
    void noFileIsRead(String format) {
        String file = folder.resolve("secret." + format).toString();
        String storedPlan;
        try (Firepanda trusted = Firepanda.open()) {
            trusted.execute("COPY (SELECT 42 AS x) TO '" + file + "'");
            storedPlan = trusted.query("FROM '" + file + "'").plan().toJson();
        }
        for (String sql : List.of(
                "FROM '%s'",
                "FROM '%s.absent.csv'",
                "FROM read_" + format + "(['%s*'])",
                "SELECT (SELECT max(x) FROM '%s')",
                "DESCRIBE FROM '%s'",
                "SUMMARIZE FROM '%s'",
                "EXPLAIN FROM '%s'",
                "PIVOT (FROM '%s') ON x",
                "CREATE VIEW v AS FROM '%s'",
                "CREATE TABLE t (x INTEGER DEFAULT (FROM '%s'))",
                "SET timezone = (FROM '%s')")) {
            assertThatThrownBy(() -> fp.execute(sql.formatted(file)), sql)
                    .isInstanceOfAny(FileAccessException.class, BindingException.class)
                    .hasMessageFindingMatch("turned off|subquer");
        }
        assertRefused(() -> fp.planFromJson(storedPlan));
        assertRefused(() -> fp.scanParquet(Path.of(file)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "arrow"})
    void noFileIsWritten(String format) {
        assertRefused(() -> fp.execute("COPY (SELECT 1) TO '" + folder.resolve("out." + format) + "'"));
        assertRefused(() -> fp.range(0, 1).writeCsv(folder.resolve("out." + format)));
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file_access = true",
                "FILE_ACCESS = 'TRUE'",
                "threads = 3",
                "memory_limit = '101MB'",
                "memory_limit = '99999999999999999999999TB'",
                "max_temp_directory_size = '2GB'",
                "query_timeout = 0",
                "query_timeout = '0.5'",
                "query_timeout = '61s'",
                "temp_directory = 'elsewhere'"
            })
    void noLimitIsLoosened(String setting) {
        Settings before = Internals.session(fp).configuration().settings();
        assertThatThrownBy(() -> fp.execute("SET " + setting))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("cannot loosen");
        assertThat(Internals.session(fp).configuration().settings()).isEqualTo(before);
        assertThat(Internals.session(fp).memory().limit()).isEqualTo(100_000_000);
    }

    @Test
    void aLimitMayBeTightenedAndResetGoesBackToTheHosts() {
        Settings before = Internals.session(fp).configuration().settings();
        fp.execute("SET threads = 1; SET query_timeout = '30s'; SET memory_limit = '50MB'");
        fp.execute("RESET threads; RESET query_timeout; RESET memory_limit; RESET file_access; RESET temp_directory");
        assertThat(Internals.session(fp).configuration().settings()).isEqualTo(before);
        assertThat(Internals.session(fp).memory().limit()).isEqualTo(100_000_000);
    }

    @Test
    void aFrameMadeEarlierReadsNoFileOnceAccessIsOff() {
        Path file = folder.resolve("early.csv");
        try (Firepanda instance = Firepanda.open()) {
            instance.range(0, 3).writeCsv(file);
            instance.execute("CREATE VIEW early AS FROM '" + file + "'");
            instance.execute("SET file_access = false");
            assertRefused(() -> instance.query("FROM early").collect());
        }
    }
}
