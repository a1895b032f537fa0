package io.firepanda.internal.session;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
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
            "network_access",
            "query_timeout",
            "temp_directory",
            "threads",
            "timezone");
    private static final String FILE_CACHE = "enable_external_file_cache";

    /** DuckDB's settings that change no answer here, with their defaults. A value is kept, and only that of {@link #FILE_CACHE} has an effect. */
    private static final Map<String, Value> INERT = Map.of(
            "preserve_insertion_order",
            Value.TRUE,
            "enable_progress_bar",
            Value.FALSE,
            "enable_progress_bar_print",
            Value.TRUE,
            "enable_object_cache",
            Value.FALSE,
            FILE_CACHE,
            Value.TRUE,
            "autoinstall_known_extensions",
            Value.TRUE,
            "autoload_known_extensions",
            Value.TRUE,
            "checkpoint_threshold",
            Value.varchar("16.0 MiB"),
            "wal_autocheckpoint",
            Value.varchar("16.0 MiB"));

    private static final Map<String, String> ALIASES =
            Map.of("worker_threads", "threads", "max_memory", "memory_limit");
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
    private final Map<String, Value> inert = new HashMap<>(INERT);

    /** What RESET goes back to. With file access off, SQL cannot loosen these. */
    private Settings host;

    private long hostMemoryLimit;
    private long hostSpillLimit;

    Configuration(Settings settings, MemoryPool memory) {
        this.memory = memory;
        this.settings = settings.withNetwork(settings.network().chosenByHost());
        this.host = this.settings;
        this.hostMemoryLimit = memory.limit();
        this.hostSpillLimit = memory.spillLimit();
    }

    public Settings settings() {
        return settings;
    }

    /** Applies the host's own choices, before any SQL runs. */
    public synchronized void initialize(Map<String, String> values) {
        // Only here may it be turned on.
        host = settings.withNetwork(settings.network().withAccess(true));
        values.forEach(this::set);
        settings = settings.withNetwork(settings.network().chosenByHost());
        host = settings;
        hostMemoryLimit = memory.limit();
        hostSpillLimit = memory.spillLimit();
    }

    /** The value of each setting, as {@code current_setting} gives it. */
    synchronized Map<String, Value> values() {
        Map<String, Value> values = new HashMap<>(inert);
        values.put("disabled_passes", Value.varchar(String.join(",", new TreeSet<>(settings.disabledPasses()))));
        values.put("exact_types", Value.of(settings.exactTypes()));
        values.put("file_access", Value.of(settings.fileAccess()));
        values.put("max_temp_directory_size", Value.varchar(size(memory.spillLimit())));
        values.put("memory_limit", Value.varchar(size(memory.limit())));
        values.put("network_access", Value.of(settings.network().isAllowed()));
        for (String name : NetworkSettings.NAMES) {
            String value = settings.network().options().get(name);
            values.put(
                    name,
                    new Value(DataType.VARCHAR, value != null && NetworkSettings.isSecret(name) ? "redacted" : value));
        }
        values.put("query_timeout", Value.bigint(TimeUnit.MILLISECONDS.convert(settings.queryTimeout())));
        values.put("temp_directory", Value.varchar(settings.tempDirectory().toString()));
        values.put("threads", Value.bigint(settings.threads()));
        values.put(
                "timezone",
                Value.varchar(
                        settings.timeZone().equals(ZoneOffset.UTC)
                                ? "UTC"
                                : settings.timeZone().getId()));
        ALIASES.forEach((alias, name) -> values.put(alias, requireNonNull(values.get(name))));
        return values;
    }

    /** As DuckDB prints it: in the largest binary unit, cut to one decimal. */
    private static String size(long bytes) {
        int power = Math.min(4, (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
        return power == 0
                ? bytes + " B"
                : (bytes >> 10 * power) + "." + (10 * (bytes & (1L << 10 * power) - 1) >> 10 * power) + " "
                        + "KMGT".charAt(power - 1) + "iB";
    }

    private static String canonical(String name) {
        return ALIASES.getOrDefault(Identifiers.fold(name), Identifiers.fold(name));
    }

    private static Value inertDefault(String name) {
        Value value = INERT.get(canonical(name));
        if (value == null) {
            throw unknown(name);
        }
        return value;
    }

    synchronized void set(String name, String value) {
        if (NetworkSettings.NAMES.contains(canonical(name))) {
            change(settings.withNetwork(settings.network().with(canonical(name), value.isEmpty() ? null : value)));
            return;
        }
        switch (canonical(name)) {
            case "threads" -> change(settings.withThreads(threads(quantity(name, value, Map.of("", 1L)))));
            case "disabled_passes" -> change(settings.withDisabledPasses(passes(List.of(value.split(",", -1)))));
            case "query_timeout" ->
                change(settings.withQueryTimeout(Duration.ofMillis(quantity(name, value, MILLISECOND_UNITS))));
            case "temp_directory" -> change(settings.withTempDirectory(path(name, value)));
            case "timezone" -> change(settings.withTimeZone(TimeZones.require(value)));
            case "file_access" -> change(settings.withFileAccess(flag(name, value)));
            case "exact_types" -> change(settings.withExactTypes(flag(name, value)));
            case "network_access" -> {
                if (flag(name, value) && !host.network().isAllowed()) {
                    throw new BindingException("Only the program that opens the instance can turn network_access on");
                }
                change(settings.withNetwork(settings.network().withAccess(flag(name, value))));
            }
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
            default ->
                keep(
                        canonical(name),
                        inertDefault(name).type().equals(DataType.BOOLEAN)
                                ? Value.of(flag(name, value))
                                : Value.varchar(value));
        }
    }

    synchronized void reset(String name) {
        if (NetworkSettings.NAMES.contains(canonical(name))) {
            set(name, host.network().options().getOrDefault(canonical(name), ""));
            return;
        }
        switch (canonical(name)) {
            case "threads" -> change(settings.withThreads(host.threads()));
            case "disabled_passes" -> change(settings.withDisabledPasses(host.disabledPasses()));
            case "query_timeout" -> change(settings.withQueryTimeout(host.queryTimeout()));
            case "temp_directory" -> change(settings.withTempDirectory(host.tempDirectory()));
            case "timezone" -> change(settings.withTimeZone(host.timeZone()));
            case "file_access" -> change(settings.withFileAccess(host.fileAccess()));
            case "exact_types" -> change(settings.withExactTypes(host.exactTypes()));
            case "network_access" ->
                change(settings.withNetwork(
                        settings.network().withAccess(host.network().isAllowed())));
            case "memory_limit" -> memory.setLimit(hostMemoryLimit);
            case "max_temp_directory_size" -> memory.setSpillLimit(hostSpillLimit);
            default -> keep(canonical(name), inertDefault(name));
        }
    }

    private void keep(String name, Value value) {
        inert.put(name, value);
        if (name.equals(FILE_CACHE)) {
            memory.ranges().setEnabled(value.equals(Value.TRUE));
        }
    }

    public static boolean isSetting(String name) {
        return NAMES.contains(Identifiers.fold(name)) || NetworkSettings.NAMES.contains(Identifiers.fold(name));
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
