package io.firepanda.internal.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Value;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanPredicateTest {
    @ParameterizedTest
    @CsvSource({
        "a, a, true",
        "a, b, false",
        "b, b, false",
        "c, l, true",
        "c, m, false",
        "m, z, false",
        "n, w, true",
        "y, z, true"
    })
    void aListExcludesTheRangesBetweenItsValues(String least, String greatest, boolean isExcluded) {
        ScanPredicate list = ScanPredicate.among(
                0, Stream.of("x", "b", "m").map(Value::varchar).toList());
        assertThat(list.excludes(new ColumnStatistics(Value.varchar(least), Value.varchar(greatest), 0)))
                .isEqualTo(isExcluded);
    }
}
