package io.firepanda.internal.access;

import io.firepanda.DataFrame;
import io.firepanda.FileOptions;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.Map;

/**
 * The internal objects of the public classes, for the driver, the shell and tests. Java has no friend packages, and an accessor
 * would put an internal type in the public API, so this reads private fields. It is in their module, which needs no JVM flag.
 */
public final class Internals {
    private static final VarHandle SESSION = field(Firepanda.class, "session", Session.class);
    private static final VarHandle TABLE = field(DataFrame.class, "held", HeldTable.class);

    private static final VarHandle QUERY = field(LazyFrame.class, "query", Query.class);
    private static final VarHandle OPTIONS = field(FileOptions.class, "values", Map.class);

    private Internals() {}

    public static Query query(LazyFrame frame) {
        return (Query) QUERY.get(frame);
    }

    public static LazyFrame lazyFrame(Query query) {
        try {
            Constructor<LazyFrame> constructor = LazyFrame.class.getDeclaredConstructor(Query.class);
            constructor.setAccessible(true);
            return constructor.newInstance(query);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a LazyFrame", e);
        }
    }

    @SuppressWarnings("unchecked")
    public static Map<String, String> values(FileOptions<?> options) {
        return (Map<String, String>) OPTIONS.get(options);
    }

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
