package io.firepanda.internal.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TpchAnswersTest {
    /** Large enough for several morsels of lineitem, and for every query to have rows. */
    private static final double SCALE_FACTOR = 0.1;

    @Test
    void allQueriesGiveDuckDbsValuesAndTypes() throws SQLException {
        try (Firepanda instance = Firepanda.builder().threads(3).open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(2)) {
            TpchTables.generate(instance, SCALE_FACTOR);
            for (String table : TpchTables.names()) {
                duckDb.copyFrom(instance, table);
            }
            Race race = TpchRace.of(TpchSql.QUERIES, SCALE_FACTOR);
            race.run(firepanda, duckDb, 0, 1);
            assertThat(race.differences()).isEmpty();
        }
    }

    @Test
    void aDecimalThatDiffersInItsLastDigitIsADifference() {
        Answer expected = new Answer(List.of("DECIMAL(38,2)"), List.of(List.of("12345678901234567.89")));
        Answer actual = new Answer(expected.types(), List.of(List.of("12345678901234567.88")));
        assertThat(actual.differenceFrom(expected)).isPresent();
    }
}
