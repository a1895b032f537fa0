package io.firepanda.jdbc;

import io.firepanda.internal.core.Version;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.jdbc.SessionConnection;
import io.firepanda.internal.jdbc.SqlErrors;
import io.firepanda.internal.session.Configuration;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens a new, empty instance for each connection to {@code jdbc:firepanda:}. Settings follow as URL parameters, as in
 * {@code jdbc:firepanda:?threads=2&memory_limit=1GB}, or come as properties, defaults included.
 * The URL has the last word.
 */
public final class FirepandaDriver implements Driver {
    private static final String PREFIX = "jdbc:firepanda:";

    static {
        try {
            DriverManager.registerDriver(new FirepandaDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** {@link DriverManager} finds the driver by itself; there is no need to make one. */
    public FirepandaDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url)
                ? SessionConnection.open(url, settings(url.substring(PREFIX.length()), properties))
                : null;
    }

    private static Map<String, String> settings(String parameters, @Nullable Properties properties)
            throws SQLException {
        Map<String, String> settings = new LinkedHashMap<>();
        if (properties != null) {
            settings.putAll(defaults(properties));
            properties.forEach((name, value) -> settings.put(Identifiers.fold(name.toString()), value.toString()));
        }
        for (String parameter : parameters.split("[?&;]", -1)) {
            int equals = parameter.indexOf('=');
            if (equals > 0) {
                settings.put(Identifiers.fold(parameter.substring(0, equals)), parameter.substring(equals + 1));
            } else if (!parameter.isEmpty() && !parameter.equals(":memory:")) {
                throw SqlErrors.unsupported("A database file or name (" + parameter + ")");
            }
        }
        // Pools and tools send these to every driver.
        settings.keySet().removeAll(List.of("user", "password"));
        return settings;
    }

    /** The settings among the defaults of a {@code Properties}. Other names there are the application's own. */
    private static Map<String, String> defaults(Properties properties) throws SQLException {
        Map<String, String> settings = new LinkedHashMap<>();
        for (Object key : Collections.list(properties.propertyNames())) {
            String name = key.toString();
            if (!properties.containsKey(name) && Configuration.isSetting(name)) {
                String value = properties.getProperty(name);
                if (value == null) {
                    throw SqlErrors.misuse("The default of the property " + name + " must be a String");
                }
                settings.put(Identifiers.fold(name), value);
            }
        }
        return settings;
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return Version.major();
    }

    @Override
    public int getMinorVersion() {
        return Version.minor();
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("Logging");
    }
}
