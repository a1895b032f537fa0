package io.firepanda.internal.core;

import java.util.Objects;

/** The version of this library. */
public final class Version {
    private static final String TEXT = read();

    private Version() {}

    public static String text() {
        return TEXT;
    }

    public static int major() {
        return Integer.parseInt(TEXT.split("\\.", -1)[0]);
    }

    public static int minor() {
        return Integer.parseInt(TEXT.split("\\.", -1)[1]);
    }

    /** The jar's manifest has it; loose classes have none. */
    private static String read() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "0.0.0");
    }
}
