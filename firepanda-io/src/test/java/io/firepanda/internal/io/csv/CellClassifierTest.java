package io.firepanda.internal.io.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.text.IsoTemporal;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.ExactNumbers;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CellClassifierTest {
    private static final String LETTERS = "0123456789000-+.,:eET é";

    /** A text with up to two of its letters replaced, dropped or doubled. */
    private static String damaged(String text, SplittableRandom random) {
        StringBuilder cell = new StringBuilder(text);
        for (int change = random.nextInt(3); change > 0 && cell.length() > 1; change--) {
            int at = random.nextInt(cell.length());
            switch (random.nextInt(3)) {
                case 0 -> cell.setCharAt(at, LETTERS.charAt(random.nextInt(LETTERS.length())));
                case 1 -> cell.deleteCharAt(at);
                default -> cell.insert(at, cell.charAt(at));
            }
        }
        return cell.toString();
    }

    @Test
    void theQuickTestsAgreeWithTheGeneralOnes() {
        SplittableRandom random = new SplittableRandom(5);
        CellClassifier cells = new CellClassifier(new ReadOptions(new Options(Map.of())));
        int quick = 0;
        for (int round = 0; round < 30_000; round++) {
            String number = String.format(
                    Locale.ROOT,
                    "%." + random.nextInt(3, 19) + (random.nextBoolean() ? "f" : "e"),
                    random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-8, 12)));
            String moment = LocalDateTime.ofEpochSecond(
                            random.nextLong(1L << 32), 1000 * random.nextInt(1_000_000), ZoneOffset.UTC)
                    .toString();
            String cell = damaged(random.nextBoolean() ? number : moment, random);
            byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
            if (ExactNumbers.isLongFraction(new TextCursor().reset(bytes, 0, bytes.length))
                    || IsoTemporal.timestamp(bytes, 0, bytes.length) != Timestamps.INVALID) {
                quick++;
                assertThat(cells.forms(cell)).as(cell).isEqualTo(cells.generalForms(bytes, 0, bytes.length));
            }
        }
        assertThat(quick).isGreaterThan(5_000);
    }
}
