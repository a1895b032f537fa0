package io.firepanda.internal.io.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** Changes bytes of a file, and requires that reading it ends in whole rows or in an error of firepanda's. */
final class Damage {
    private Damage() {}

    static void check(byte[] file, Random random, int tries) throws IOException {
        for (int attempt = 0; attempt < tries; attempt++) {
            byte[] damaged = file.clone();
            for (int count = random.nextInt(3); count >= 0; count--) {
                int at = random.nextInt(file.length);
                damaged[at] = (byte) (random.nextBoolean() ? random.nextInt() : damaged[at] ^ (1 << random.nextInt(8)));
            }
            try {
                List<List<Object>> columns = Rows.read(damaged).columns();
                assertThat(columns)
                        .allMatch(column -> column.size() == columns.get(0).size());
            } catch (DataException | UnsupportedFeatureException e) {
                assertThat(e.getMessage()).containsAnyOf("rows.parquet", "not supported");
            }
        }
    }
}
