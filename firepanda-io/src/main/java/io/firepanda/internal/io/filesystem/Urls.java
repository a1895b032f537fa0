package io.firepanda.internal.io.filesystem;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.name.Identifiers;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the storage of a URL, if the settings allow it. */
public final class Urls {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9]+)://");
    private static final List<RemoteStorage> STORAGES =
            ServiceLoader.load(RemoteStorage.class, RemoteStorage.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private Urls() {}

    /** The place of a name that is a URL; otherwise null. */
    static @Nullable StoragePath parse(String name, NetworkSettings settings) {
        Matcher start = SCHEME.matcher(name);
        if (!start.lookingAt()) {
            return null;
        }
        String scheme = Identifiers.fold(start.group(1));
        RemoteStorage storage = STORAGES.stream()
                .filter(candidate -> candidate.schemes().contains(scheme))
                .findFirst()
                .orElseThrow(() -> new UnsupportedFeatureException("A URL of the scheme " + scheme + " is not supported"
                        + (scheme.equals("s3") ? " without the artifact io.firepanda:firepanda-s3" : "")));
        requireAccess(settings);
        return storage.parse(name, settings);
    }

    public static void requireAccess(NetworkSettings settings) {
        if (!settings.isAllowed()) {
            throw new FileAccessException(
                    "A URL needs network_access, which the program that opens the instance can turn on");
        }
    }
}
