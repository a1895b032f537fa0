package io.firepanda;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.CancelledException;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One call, on one batch, that would run for many minutes. */
class StoppingKernelsTest {
    @ParameterizedTest
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @ValueSource(
            strings = {
                "regexp_matches(s, '(a*)*(a|b){900}c' || range)",
                "s LIKE '%' || repeat('a_', 300000) || 'b%'",
                "contains(s, repeat('a', 500000) || 'ba')",
                "levenshtein(s, s || 'b')",
                "jaro_winkler_similarity(s, upper(s))",
                "translate(s, upper(s), 'c')",
                "trim(s, upper(s) || 'a')",
                "list_transform(range(300000), lambda x: list_contains(range(300000), -x))"
            })
    void aTimeoutStops(String call) {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame query = fp.query("SELECT " + call + " FROM (SELECT repeat('a', 2000000) AS s), range(2000)");
            fp.execute("SET query_timeout = '200ms'");
            assertThatThrownBy(query::collect).isInstanceOf(CancelledException.class);
        }
    }
}
