package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Randomness;
import io.firepanda.internal.core.Settings;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** What every task takes over from its statement. Printing it shows no secret. */
public record TaskSettings(
        ZoneId timeZone,
        boolean exactTypes,
        boolean fileAccess,
        Set<String> disabledPasses,
        NetworkSettings network,
        Instant startTime,
        long seed,
        UUID identifierSeed)
        implements Serializable {

    /**
     * @param drawsRandomly whether the query calls a function such as {@code random()}. A scan gives a join's filter up by how long it
     *     takes, which would change the rows that draw, so such a query runs without those
     */
    public static TaskSettings of(QueryContext statement, boolean drawsRandomly) {
        Settings settings = statement.settings();
        Set<String> disabled = new HashSet<>(settings.disabledPasses());
        if (drawsRandomly) {
            disabled.add(Settings.JOIN_FILTERS);
        }
        return new TaskSettings(
                settings.timeZone(),
                settings.exactTypes(),
                settings.fileAccess(),
                disabled,
                settings.network(),
                statement.startTime(),
                statement.randomness().split().nextLong(),
                statement.randomness().identifierSeed());
    }

    /** One thread gives rows in the same order each time. The timeout is the driver's to keep. */
    Settings settings(Path tempDirectory) {
        return new Settings(1, Duration.ZERO, tempDirectory, fileAccess, disabledPasses, timeZone, exactTypes, network);
    }

    Randomness randomness(int stage, int task) {
        return new Randomness(seed, identifierSeed, (long) stage << Integer.SIZE | task, startTime);
    }
}
