package io.firepanda.internal.frame;

import static java.util.Objects.requireNonNull;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import org.jspecify.annotations.Nullable;

/** How the project's other modules reach behind the public classes, whose signatures name nothing internal. */
public final class Backstage {
    private static volatile @Nullable Door door;

    /** Implemented by {@link Firepanda}, which must be loaded before any of its objects exists. */
    public interface Door {
        Session session(Firepanda instance);

        DataFrame frame(HeldTable table);

        HeldTable table(DataFrame frame);
    }

    private Backstage() {}

    public static void install(Door implementation) {
        door = implementation;
    }

    public static Door door() {
        return requireNonNull(door);
    }
}
