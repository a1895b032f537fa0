package io.firepanda.internal.access;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The internal objects of the public classes, for the driver, the shell and tests. Java has no friend packages, and an accessor
 * would put an internal type in the public API, so this reads private fields. It is in their module, which needs no JVM flag.
 */
public final class Internals {
    private static final VarHandle SESSION = field(Firepanda.class, "session", Session.class);
    private static final VarHandle TABLE = field(DataFrame.class, "held", HeldTable.class);

    private Internals() {}

    public static Session session(Firepanda instance) {
        return (Session) SESSION.get(instance);
    }

    public static HeldTable table(DataFrame frame) {
        return (HeldTable) TABLE.get(frame);
    }

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + owner.getName() + "." + name, e);
        }
    }
}
