package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.firepanda.internal.access.Internals;
import java.util.List;

/** What the tests of verbs against plain Java share. */
final class VerbTesting {
    private VerbTesting() {}

    /** The ways to run a query, which must all give the same answer. */
    enum Mode {
        OPTIMIZED,
        UNOPTIMIZED,
        SPILLING;

        Firepanda open() {
            Firepanda fp = Firepanda.builder()
                    .threads(2)
                    .disablePasses(this == UNOPTIMIZED ? new String[] {"all"} : new String[0])
                    .open();
            if (this == SPILLING) {
                Internals.session(fp).memory().capBudgets(32 << 10);
            }
            return fp;
        }
    }

    static List<List<Object>> values(Frame<?> frame) {
        return frame.aliased().collect().rows().map(Row::toList).toList();
    }

    /** Each row as text, such as {@code [1, a, null]}. */
    static List<String> rows(Frame<?> frame) {
        return values(frame).stream().map(List::toString).toList();
    }

    static void assertClose(String what, List<Double> actual, List<Double> expected) {
        assertThat(actual).as(what).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            Double wanted = expected.get(row);
            if (wanted == null) {
                assertThat(actual.get(row)).as("%s, row %d", what, row).isNull();
            } else {
                assertThat(actual.get(row)).as("%s, row %d", what, row).isCloseTo(wanted, within(1e-8));
            }
        }
    }
}
