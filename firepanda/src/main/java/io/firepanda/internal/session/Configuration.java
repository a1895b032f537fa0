package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.optimizer.Optimizer;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The settings by name, as SET and JDBC URLs give them. */
public final class Configuration {
    private static final int MAX_THREADS = 1024;
    private static final List<String> NAMES = List.of(
            "disabled_passes",
            "exact_types",
            "file_access",
            "max_temp_directory_size",
            "memory_limit",
            "query_timeout",
            "temp_directory",
            "threads",
            "timezone");
    private static final Pattern QUANTITY = Pattern.compile("\\s*(\\d+(?:\\.\\d+)?)\\s*([a-z]*)\\s*");
    private static final Map<String, Long> BYTE_UNITS = Map.of(
            "",
            1L,
            "b",
            1L,
            "kb",
            1_000L,
            "mb",
            1_000_000L,
            "gb",
            1_000_000_000L,
            "tb",
            1_000_000_000_000L,
            "kib",
            1L << 10,
            "mib",
            1L << 20,
            "gib",
            1L << 30,
            "tib",
            1L << 40);
    private static final Map<String, Long> MILLISECOND_UNITS =
            Map.of("", 1L, "ms", 1L, "s", 1_000L, "min", 60_000L, "h", 3_600_000L);

    private final MemoryPool memory;
    private volatile Settings settings;

    /** What RESET goes back to. With file access off, SQL cannot loosen these. */
    private Settings host;

    private long hostMemoryLimit;
    private long hostSpillLimit;

    Configuration(Settings settings, MemoryPool memory) {
        this.memory = memory;
        this.settings = settings;
        this.host = settings;
        this.hostMemoryLimit = memory.limit();
        this.hostSpillLimit = memory.spillLimit();
    }

    public Settings settings() {
        return settings;
    }

    /** Applies the host's own choices, before any SQL runs. */
    public synchronized void initialize(Map<String, String> values) {
        values.forEach(this::set);
        host = settings;
        hostMemoryLimit = memory.limit();
        hostSpillLimit = memory.spillLimit();
    }

    synchronized void set(String name, String value) {
        switch (Identifiers.fold(name)) {
            case "threads" -> change(settings.withThreads(threads(quantity(name, value, Map.of("", 1L)))));
            case "disabled_passes" -> change(settings.withDisabledPasses(passes(List.of(value.split(",", -1)))));
            case "query_timeout" ->
                change(settings.withQueryTimeout(Duration.ofMillis(quantity(name, value, MILLISECOND_UNITS))));
            case "temp_directory" -> change(settings.withTempDirectory(path(name, value)));
            case "timezone" -> change(settings.withTimeZone(TimeZones.require(value)));
            case "file_access" -> change(settings.withFileAccess(flag(name, value)));
            case "exact_types" -> change(settings.withExactTypes(flag(name, value)));
            case "memory_limit" -> {
                long bytes = quantity(name, value, BYTE_UNITS);
                refuseIfUntrusted(bytes > hostMemoryLimit);
                memory.setLimit(bytes);
            }
            case "max_temp_directory_size" -> {
                long bytes = quantity(name, value, BYTE_UNITS);
                refuseIfUntrusted(bytes > hostSpillLimit);
                memory.setSpillLimit(bytes);
            }
            default -> throw unknown(name);
        }
    }

    synchronized void reset(String name) {
        switch (Identifiers.fold(name)) {
            case "threads" -> change(settings.withThreads(host.threads()));
            case "disabled_passes" -> change(settings.withDisabledPasses(host.disabledPasses()));
            case "query_timeout" -> change(settings.withQueryTimeout(host.queryTimeout()));
            case "temp_directory" -> change(settings.withTempDirectory(host.tempDirectory()));
            case "timezone" -> change(settings.withTimeZone(host.timeZone()));
            case "file_access" -> change(settings.withFileAccess(host.fileAccess()));
            case "exact_types" -> change(settings.withExactTypes(host.exactTypes()));
            case "memory_limit" -> memory.setLimit(hostMemoryLimit);
            case "max_temp_directory_size" -> memory.setSpillLimit(hostSpillLimit);
            default -> throw unknown(name);
        }
    }

    public static boolean isSetting(String name) {
        return NAMES.contains(Identifiers.fold(name));
    }

    /** A valid number of threads. */
    public static int threads(long count) {
        if (count < 1 || count > MAX_THREADS) {
            throw new BindingException("The number of threads must be from 1 to " + MAX_THREADS + ", not " + count);
        }
        return (int) count;
    }

    /** Valid names of passes. */
    public static Set<String> passes(List<String> names) {
        Set<String> passes = names.stream()
                .map(name -> Identifiers.fold(name.strip()))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        Optimizer.checkPassNames(passes);
        return passes;
    }

    private void change(Settings next) {
        boolean waitsLonger = !host.queryTimeout().isZero()
                && (next.queryTimeout().isZero() || next.queryTimeout().compareTo(host.queryTimeout()) > 0);
        refuseIfUntrusted(next.fileAccess()
                || waitsLonger
                || next.threads() > host.threads()
                || !next.tempDirectory().equals(host.tempDirectory()));
        settings = next;
    }

    private void refuseIfUntrusted(boolean loosens) {
        if (loosens && !host.fileAccess()) {
            throw new BindingException(
                    "With file access turned off, SQL cannot loosen the limits that the host has set");
        }
    }

    private static long quantity(String name, String value, Map<String, Long> units) {
        Matcher parts = QUANTITY.matcher(Identifiers.fold(value));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit == null) {
            String known = units.keySet().stream()
                    .filter(key -> !key.isEmpty())
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw new BindingException(name + " takes a number"
                    + (known.isEmpty() ? "" : " with one of the units " + known) + ", not '" + value + "'");
        }
        return new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(unit))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    private static Path path(String name, String value) {
        try {
            return Path.of(value);
        } catch (InvalidPathException e) {
            throw new BindingException(name + " takes a path: " + e.getMessage(), e);
        }
    }

    private static boolean flag(String name, String value) {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new BindingException(name + " takes true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    private static UnsupportedFeatureException unknown(String name) {
        return new UnsupportedFeatureException("The setting " + Identifiers.quote(name)
                + " is not supported. The settings are: " + String.join(", ", NAMES) + ".");
    }
}
