package io.firepanda.internal.benchmarks;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Records into a frame, and out of it. */
@Command(name = "records", description = "Times records going in and out.", mixinStandardHelpOptions = true)
final class RecordTimes implements Callable<Integer> {
    enum Channel {
        WEB,
        SHOP,
        PHONE
    }

    record Sale(
            long id,
            String customer,
            Channel channel,
            int units,
            double weight,
            BigDecimal amount,
            LocalDate day,
            Instant paid) {}

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--rows", description = "Records (default: ${DEFAULT-VALUE}).")
    private int rows = 1_000_000;

    @Override
    public Integer call() {
        Random random = new Random(1);
        List<Sale> sales =
                IntStream.range(0, rows).mapToObj(id -> sale(id, random)).toList();
        try (Firepanda fp = options.open();
                DataFrame frame = fp.fromRecords(Sale.class, sales)) {
            double in = Timing.median(
                    options, () -> fp.fromRecords(Sale.class, sales).close());
            double out = Timing.median(options, () -> frame.toList(Sale.class));
            System.out.printf(
                    Locale.ROOT,
                    "%,d records of %d components: in %.0f ms, out %.0f ms%n",
                    rows,
                    frame.schema().size(),
                    in,
                    out);
            if (!frame.toList(Sale.class).equals(sales)) {
                System.out.println("The records did not come back as they went in");
                return 1;
            }
            return 0;
        }
    }

    private static Sale sale(long id, Random random) {
        return new Sale(
                id,
                "customer " + random.nextInt(100_000),
                Channel.values()[random.nextInt(Channel.values().length)],
                1 + random.nextInt(20),
                random.nextDouble(),
                BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                LocalDate.ofEpochDay(20_000 + random.nextInt(1000)),
                Instant.ofEpochSecond(1_750_000_000L + random.nextInt(100_000_000)));
    }
}
