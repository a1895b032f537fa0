package io.firepanda.internal.core;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/**
 * What a query runs under. A query keeps the settings that held when it began.
 *
 * @param queryTimeout zero for none
 * @param exactTypes whether files and Java values keep the types that the first release had none for
 */
public record Settings(
        int threads,
        Duration queryTimeout,
        Path tempDirectory,
        boolean fileAccess,
        Set<String> disabledPasses,
        ZoneId timeZone,
        boolean exactTypes,
        NetworkSettings network) {
    /** Stands for every pass, among the names of those that are switched off. */
    public static final String ALL_PASSES = "all";

    /** The physical planner's switch for skipping the probe rows that cannot match. */
    public static final String JOIN_FILTERS = "join_filters";

    /** Its switch for skipping the splits that a top-n, a minimum or a maximum no longer wants. */
    public static final String TOP_N_BOUND = "top_n_bound";

    /** Its switch for reading only the fields of a struct that the query uses. */
    public static final String FIELD_PRUNING = "field_pruning";

    /** Its switch for passing over the rows before a long OFFSET without decoding them. */
    public static final String OFFSET_SKIPPING = "offset_skipping";

    /** A pass, and also the physical planner's switch for dropping rows before the sort of a DISTINCT ON. */
    public static final String RANK_LIMIT = "rank_limit";

    /** A pass, and also the physical planner's switch for ending a DISTINCT once it has the rows for its LIMIT. */
    public static final String LIMIT_PUSHDOWN = "limit_pushdown";

    /** The executor's switch for finding a scan's rows in the indexes of chunks. */
    public static final String CHUNK_INDEXES = "chunk_indexes";

    public Settings {
        disabledPasses = Set.copyOf(disabledPasses);
    }

    public static Settings defaults() {
        Path temp = Path.of(System.getProperty("java.io.tmpdir"));
        return new Settings(
                Runtime.getRuntime().availableProcessors(),
                Duration.ZERO,
                temp,
                true,
                Set.of(),
                ZoneOffset.UTC,
                false,
                NetworkSettings.OFF);
    }

    public boolean isEnabled(String pass) {
        return !disabledPasses.contains(ALL_PASSES) && !disabledPasses.contains(pass);
    }

    public Settings withThreads(int value) {
        return new Settings(
                value, queryTimeout, tempDirectory, fileAccess, disabledPasses, timeZone, exactTypes, network);
    }

    public Settings withQueryTimeout(Duration value) {
        return new Settings(threads, value, tempDirectory, fileAccess, disabledPasses, timeZone, exactTypes, network);
    }

    public Settings withTempDirectory(Path value) {
        return new Settings(threads, queryTimeout, value, fileAccess, disabledPasses, timeZone, exactTypes, network);
    }

    public Settings withFileAccess(boolean value) {
        return new Settings(threads, queryTimeout, tempDirectory, value, disabledPasses, timeZone, exactTypes, network);
    }

    public Settings withDisabledPasses(Set<String> value) {
        return new Settings(threads, queryTimeout, tempDirectory, fileAccess, value, timeZone, exactTypes, network);
    }

    public Settings withTimeZone(ZoneId value) {
        return new Settings(
                threads, queryTimeout, tempDirectory, fileAccess, disabledPasses, value, exactTypes, network);
    }

    public Settings withExactTypes(boolean value) {
        return new Settings(threads, queryTimeout, tempDirectory, fileAccess, disabledPasses, timeZone, value, network);
    }

    public Settings withNetwork(NetworkSettings value) {
        return new Settings(
                threads, queryTimeout, tempDirectory, fileAccess, disabledPasses, timeZone, exactTypes, value);
    }
}
