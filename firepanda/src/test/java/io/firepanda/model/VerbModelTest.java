package io.firepanda.model;

import static io.firepanda.model.Lists.generate;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.FrameBuilder;
import io.firepanda.errors.FirepandaException;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Random chains of verbs and nested expressions, against a model in plain Java that evaluates each partition by itself. Rows are
 * compared in order wherever the manual promises one. Chain {@code n} is drawn from {@code seed + n}, so one can be run alone.
 */
class VerbModelTest {
    private static final int CHAINS = Integer.getInteger("chains", 300);
    private static final long SEED = Long.getLong("seed", 0);
    private static final int MAX_VERBS = 5;
    private static final int MAX_FAILURES = 5;

    /** More than a batch. The model's windows and joins take quadratic time, so few frames are this long. */
    private static final int LONG_FRAME = 2500;

    @Test
    void everyChainGivesTheRowsOfTheModel() {
        List<String> failures = new ArrayList<>();
        for (long seed = SEED; seed < SEED + CHAINS && failures.size() < MAX_FAILURES; seed++) {
            Random random = new Random(new Random(seed).nextLong());
            Firepanda.Builder settings = Firepanda.builder().threads(1 + random.nextInt(3));
            List<Chain> prefixes = new ArrayList<>();
            try (Firepanda fp = (random.nextInt(5) == 0 ? settings.disablePasses("all") : settings).open()) {
                try {
                    prefixes.add(source(fp, random, random.nextInt(200) == 0 ? LONG_FRAME : 24));
                    for (int verbs = 1 + random.nextInt(MAX_VERBS); verbs > 0; verbs--) {
                        prefixes.add(extend(prefixes.get(prefixes.size() - 1), fp, random));
                    }
                    for (Chain chain : prefixes.subList(1, prefixes.size())) {
                        check(chain);
                    }
                } catch (FirepandaException | AssertionError e) {
                    failures.add("-Dchains=1 -Dseed=" + seed + ": " + e);
                }
            }
        }
        assertThat(failures).as("chains that differ from the model").isEmpty();
    }

    private static Chain extend(Chain chain, Firepanda fp, Random random) {
        int kind = random.nextInt(10);
        if (kind < 6 || chain.rows().size() > LONG_FRAME) {
            return new RowVerbs(random).apply(chain);
        } else if (kind < 8) {
            return new GroupVerbs(random).apply(chain);
        }
        Chain other = chain.rows().size() < 40 && random.nextInt(3) == 0 ? chain : source(fp, random, 8);
        return new TwoFrameVerbs(random).apply(chain, random.nextBoolean() ? other : new RowVerbs(random).apply(other));
    }

    /** Three columns, each with its own number of different values and share of NULLs. */
    private static Chain source(Firepanda fp, Random random, int maxRows) {
        int size = random.nextInt(10) == 0 ? random.nextInt(2) : maxRows / 4 + random.nextInt(maxRows * 3 / 4 + 1);
        List<String> names = List.of("k", "x", "y");
        List<List<Long>> columns = generate(names.size(), column -> {
            int values = 2 + random.nextInt(2 + 5 * column);
            double nulls = List.of(0.0, 0.0, 0.1, 0.2, 0.2, 0.5, 0.5, 1.0).get(random.nextInt(8));
            return generate(
                    size, row -> random.nextDouble() < nulls ? null : (Long) (random.nextLong(values) - column));
        });
        FrameBuilder builder = fp.newFrame();
        for (int column = 0; column < names.size(); column++) {
            builder.column(names.get(column), DataType.BIGINT, columns.get(column));
        }
        List<List<Long>> rows = generate(size, row -> Lists.map(columns, column -> column.get(row)));
        return new Chain(
                builder.build().lazy(), names, rows, true, List.of(size > 24 ? size + " rows" : rows.toString()));
    }

    private static void check(Chain chain) {
        String steps = String.join("\n  ", chain.steps());
        try (DataFrame result = chain.frame().collect()) {
            List<List<Long>> columns =
                    Lists.map(chain.names(), name -> result.column(name).toList(Long.class));
            List<List<Long>> rows =
                    generate((int) result.rowCount(), row -> Lists.map(columns, column -> column.get(row)));
            assertThat(result.schema().names()).as(steps).isEqualTo(chain.names());
            assertThat((chain.isOrdered() ? rows : Lists.sorted(rows)).toString())
                    .as(steps)
                    .isEqualTo((chain.isOrdered() ? chain.rows() : Lists.sorted(chain.rows())).toString());
        } catch (FirepandaException e) {
            throw new AssertionError(steps + "\n" + e, e);
        }
    }
}
