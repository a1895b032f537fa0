package io.firepanda;

import java.time.Instant;
import java.util.Map;

/** How to read or write a Delta table. It is immutable: each method gives a copy with one more setting. */
public final class DeltaOptions extends FileOptions<DeltaOptions> {
    private static final DeltaOptions DEFAULTS = new DeltaOptions(Map.of());

    private DeltaOptions(Map<String, String> values) {
        super(values);
    }

    /** Nothing set: the latest version is read, and only a new table is written. */
    public static DeltaOptions defaults() {
        return DEFAULTS;
    }

    /** For reading: the number of a version, from 0. */
    public DeltaOptions version(long number) {
        return option("version", String.valueOf(number));
    }

    /** For reading: the version that was the latest at a moment. */
    public DeltaOptions asOf(Instant moment) {
        return option("timestamp", moment.toString());
    }

    @Override
    DeltaOptions with(Map<String, String> all) {
        return new DeltaOptions(all);
    }
}
