package io.firepanda.internal.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Whether URLs may be read and written, and how an object store is reached.
 *
 * @param options those of {@link #NAMES} that have been set
 */
public record NetworkSettings(boolean isAllowed, Map<String, String> options) {
    public static final NetworkSettings OFF = new NetworkSettings(false, Map.of());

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
    }

    /** Whether an option's value must appear in no message or listing. */
    public static boolean isSecret(String name) {
        return name.contains("key") || name.contains("token");
    }

    public NetworkSettings withAccess(boolean allowed) {
        return new NetworkSettings(allowed, options);
    }

    /** With null, the option is no longer set. */
    public NetworkSettings with(String name, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(options);
        changed.compute(name, (same, old) -> value);
        return new NetworkSettings(isAllowed, changed);
    }

    @Override
    public String toString() {
        return "NetworkSettings[" + isAllowed + ", " + new TreeSet<>(options.keySet()) + "]";
    }
}
