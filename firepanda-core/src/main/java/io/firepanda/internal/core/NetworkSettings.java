package io.firepanda.internal.core;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Whether URLs may be read and written, and how an object store is reached.
 *
 * @param options those of {@link #NAMES} that have been set
 * @param hostOptions those that the program which opened the instance set, before any SQL ran
 */
public record NetworkSettings(boolean isAllowed, Map<String, String> options, Map<String, String> hostOptions)
        implements Serializable {
    public static final NetworkSettings OFF = new NetworkSettings(false, Map.of(), Map.of());

    /** As DuckDB names them. */
    public static final List<String> NAMES = List.of(
            "s3_access_key_id",
            "s3_endpoint",
            "s3_region",
            "s3_secret_access_key",
            "s3_session_token",
            "s3_url_style",
            "s3_use_ssl");

    public NetworkSettings {
        options = Map.copyOf(options);
        hostOptions = Map.copyOf(hostOptions);
    }

    /** Whether an option's value must appear in no message or listing. */
    public static boolean isSecret(String name) {
        return name.contains("key") || name.contains("token");
    }

    public NetworkSettings withAccess(boolean allowed) {
        return new NetworkSettings(allowed, options, hostOptions);
    }

    /** These settings, with the present options as the host's. */
    public NetworkSettings chosenByHost() {
        return new NetworkSettings(isAllowed, options, options);
    }

    /** With null, the option is no longer set. */
    public NetworkSettings with(String name, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(options);
        changed.compute(name, (same, old) -> value);
        return new NetworkSettings(isAllowed, changed, hostOptions);
    }

    @Override
    public String toString() {
        return "NetworkSettings[" + isAllowed + ", " + new TreeSet<>(options.keySet()) + "]";
    }
}
