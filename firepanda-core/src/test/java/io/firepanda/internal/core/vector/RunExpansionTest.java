package io.firepanda.internal.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RunExpansionTest {
    @Property(tries = 500, seed = "32")
    void listsEveryMemberOfEveryRunInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        RunExpansion expansion = new RunExpansion();
        for (int round = 0; round < 3; round++) {
            int count = random.nextInt(40);
            int longest = 1 << random.nextInt(8);
            List<List<Integer>> expected = new ArrayList<>();
            expansion.reset(count);
            for (int run = 0; run < count; run++) {
                expansion.starts()[run] = random.nextInt(1000);
                expansion.lengths()[run] = random.nextInt(3) == 0 ? 0 : random.nextInt(longest + 1);
                for (int member = 0; member < expansion.lengths()[run]; member++) {
                    expected.add(List.of(run, expansion.starts()[run] + member));
                }
            }

            int most = 1 + random.nextInt(200);
            int[] runs = new int[most];
            int[] places = new int[most];
            List<List<Integer>> listed = new ArrayList<>();
            for (int members; (members = expansion.next(runs, places, most)) > 0; ) {
                IntStream.range(0, members).forEach(member -> listed.add(List.of(runs[member], places[member])));
            }

            assertThat(listed).isEqualTo(expected);
        }
    }
}
