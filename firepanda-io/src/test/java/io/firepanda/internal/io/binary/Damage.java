package io.firepanda.internal.io.binary;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.format.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** Changes bytes of a file, and requires that reading it ends in whole rows or in an error of firepanda's. */
public final class Damage {
    private Damage() {}

    public static void check(FileFormat format, byte[] file, Random random, int tries) throws IOException {
        for (int attempt = 0; attempt < tries; attempt++) {
            byte[] damaged = file.clone();
            for (int count = random.nextInt(3); count >= 0; count--) {
                int at = random.nextInt(file.length);
                damaged[at] = (byte) (random.nextBoolean() ? random.nextInt() : damaged[at] ^ (1 << random.nextInt(8)));
            }
            try {
                List<List<Object>> columns = BoxedTable.read(format, damaged).columns();
                assertThat(columns)
                        .allMatch(column -> column.size() == columns.get(0).size());
            } catch (DataException | UnsupportedFeatureException e) {
                assertThat(e.getMessage()).containsAnyOf("rows.bin", "not supported");
            } catch (MemoryLimitException | LimitExceededException e) {
                assertThat(e.getMessage()).contains("Arrow");
            }
        }
    }
}
