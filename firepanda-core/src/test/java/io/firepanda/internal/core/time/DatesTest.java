package io.firepanda.internal.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DatesTest {
    @Property(seed = "1")
    void agreesWithTheJdkCalendar(@ForAll int days, @ForAll @IntRange(min = -500, max = 500) int months) {
        LocalDate date = LocalDate.ofEpochDay(days);
        assertThat(Dates.year(days)).isEqualTo(date.getYear());
        assertThat(Dates.month(days)).isEqualTo(date.getMonthValue());
        assertThat(Dates.day(days)).isEqualTo(date.getDayOfMonth());
        assertThat(Dates.lengthOfMonth(date.getYear(), date.getMonthValue())).isEqualTo(date.lengthOfMonth());
        assertThat(Dates.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                .isEqualTo(days);
        assertThat(Dates.isoWeek(days)).isEqualTo(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        assertThat(Dates.plusMonths(days, months))
                .isEqualTo(date.plusMonths(months).toEpochDay());
    }

    @Test
    void everyDayOfAnEraHasItsDate() {
        for (int days = 0; days <= 146_097; days++) {
            assertThat(LocalDate.of((int) Dates.year(days), Dates.month(days), Dates.day(days))
                            .toEpochDay())
                    .isEqualTo(days);
        }
    }
}
