package io.firepanda.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.NetworkSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract against a server in this JVM, and what depends on no server's ways. */
class FakeS3Test extends S3Contract {
    private static final String TOKEN = "dummy-session-token";

    @AutoClose
    private static final FakeS3 SERVER = new FakeS3();

    FakeS3Test() throws IOException {
        super(SERVER.port());
    }

    @Override
    int pageKeys() {
        return FakeS3.PAGE_KEYS;
    }

    @Override
    double scaleFactor() {
        return 0.01;
    }

    private Firepanda hostWith(Map<String, String> settings) {
        Firepanda host = Firepanda.builder().networkAccess(true).open();
        Internals.session(host).configuration().initialize(settings);
        return host;
    }

    @Test
    void theHostsCredentialsDoNotFollowSqlToAnotherEndpoint() throws IOException {
        put("t.csv", "n\n1\n");
        Map<String, String> settings = new HashMap<>(settings());
        settings.put("s3_session_token", TOKEN);
        try (Firepanda host = hostWith(settings);
                FaultyProxy other = new FaultyProxy(SERVER.port())) {
            assertThat(rows(host, "FROM " + url("t.csv"))).containsExactly("1");
            assertThat(proxy.requests)
                    .isNotEmpty()
                    .allMatch(request ->
                            request.contains(KEY_ID) && request.contains(TOKEN) && !request.contains(SECRET));

            host.execute("SET s3_endpoint = '" + other.endpoint() + "'");
            host.execute("RESET s3_session_token");
            assertThat(rows(host, "FROM " + url("t.csv"))).containsExactly("1");
            host.execute("SET s3_access_key_id = 'own-id'");
            host.execute("SET s3_secret_access_key = 'own-secret'");
            assertThat(rows(host, "FROM " + url("t.csv"))).containsExactly("1");
            assertThat(other.requests)
                    .anyMatch(request -> request.contains("own-id"))
                    .noneMatch(request -> request.contains(KEY_ID) || request.contains(TOKEN));
        }
    }

    @Test
    void theEnvironmentsCredentialsGoOnlyToTheHostsEndpoint() {
        put("t.csv", "n\n1\n");
        Map<String, String> settings = new HashMap<>(settings());
        settings.keySet().removeIf(NetworkSettings::isSecret);
        System.setProperty("aws.accessKeyId", "dummy-ambient-id");
        System.setProperty("aws.secretAccessKey", "dummy-ambient-secret");
        try (Firepanda host = hostWith(settings)) {
            assertThat(rows(host, "FROM " + url("t.csv"))).containsExactly("1");
            assertThat(proxy.requests).isNotEmpty().allMatch(request -> request.contains("dummy-ambient-id"));

            proxy.requests.clear();
            proxy.faults = request -> FaultyProxy.Fault.DENIED;
            fp.execute("RESET s3_access_key_id");
            fp.execute("RESET s3_secret_access_key");
            assertThatThrownBy(() -> rows("FROM " + url("t.csv")))
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("needs keys that SQL sets");
            assertThat(proxy.requests).hasSize(1).noneMatch(request -> request.contains("Authorization"));
        } finally {
            System.clearProperty("aws.accessKeyId");
            System.clearProperty("aws.secretAccessKey");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "s3_region, a.b/",
        "s3_url_style, virtual",
        "s3_use_ssl, perhaps",
        "s3_endpoint, me:hush@127.0.0.1:1",
        "s3_endpoint, ftp://127.0.0.1:1",
        "s3_secret_access_key, ''",
        "s3_session_token, hush hush"
    })
    void aBadSettingIsNamedAndItsValueIsNot(String name, String value) {
        fp.execute("SET " + name + " = '" + value + "'");
        assertThatThrownBy(() -> rows("FROM " + url("t.csv")))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining(name)
                .hasMessageNotContaining("hush");
        assertThat(proxy.requests).isEmpty();
    }

    @Test
    void credentialsAndSettingsInAUrlAreRefused() {
        assertThatThrownBy(() -> rows("FROM 's3://id:hush@bucket/t.csv'"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("not supported")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> rows("FROM read_csv('s3://bucket/t.csv?s3_region=x')"))
                .isInstanceOf(UnsupportedFeatureException.class);
        assertThat(proxy.requests).isEmpty();
    }

    @Test
    void nothingIsSentWithoutNetworkAccess() {
        put("t.csv", "n\n1\n");
        LazyFrame earlier = fp.query("FROM " + url("t.csv"));
        fp.execute("SET network_access = false");
        proxy.requests.clear();
        for (String sql :
                List.of("FROM " + url("t.csv"), "FROM " + url("*.csv"), "COPY (SELECT 1) TO " + url("t.csv"))) {
            assertThatThrownBy(() -> fp.execute(sql))
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("network_access");
        }
        assertThatThrownBy(earlier::collect)
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("network_access");
        assertThat(proxy.requests).isEmpty();
    }

    @Test
    void noThreadOutlivesItsStatement() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        fp.execute("COPY (FROM range(10)) TO " + url("t.parquet"));
        assertThat(rows("FROM " + url("t.parquet"))).hasSize(10);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().matches("firepanda-network|(aws|sdk).*")) {
                thread.join(20_000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }
}
