package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The named frames, views and types. Each name holds a reference on its table. */
public final class Names {
    private final Map<String, Entry> entries = new TreeMap<>();
    private final Map<String, DataType> types = new HashMap<>();

    /** What a name stands for. */
    public sealed interface Entry {
        /** The name as it was given. */
        String name();

        Schema schema();

        default void release() {}
    }

    /** A table. One that was registered, and not created, has no definition. */
    public record Frame(String name, Table table, @Nullable TableDefinition definition) implements Entry {
        @Override
        public Schema schema() {
            return table.schema();
        }

        @Override
        public void release() {
            table.release();
        }
    }

    /** A query, with the schema that it had when it was named, and the frames that must outlive the name. */
    public record View(String name, Relation query, Schema schema, Set<HeldTable> frames) implements Entry {}

    Names() {}

    /** The type that CREATE TYPE gave a name, if any. */
    synchronized @Nullable DataType type(String name) {
        return types.get(Identifiers.fold(name));
    }

    synchronized void create(Command.CreateType create) {
        if (create.ifExists() == Command.IfExists.REPLACE || type(create.name()) == null) {
            types.put(Identifiers.fold(create.name()), create.type());
        } else if (create.ifExists() == Command.IfExists.FAIL) {
            throw new BindingException("There is already a type named " + Identifiers.quote(create.name()));
        }
    }

    /** Tables and views that use the type keep it. */
    synchronized void drop(Command.DropType drop) {
        if (types.remove(Identifiers.fold(drop.name())) == null && !drop.ifExists()) {
            throw new BindingException("There is no type named " + Identifiers.quote(drop.name()));
        }
    }

    /** All entries by name. The caller holds no reference on them. */
    public synchronized List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    synchronized @Nullable Entry find(String name) {
        return entries.get(Identifiers.fold(name));
    }

    /** The entry, which the caller must release. */
    synchronized @Nullable Entry retain(String name) {
        Entry entry = find(name);
        if (entry instanceof Frame frame) {
            frame.table().retain();
        }
        return entry;
    }

    /** Binds a name, taking over the entry's reference whatever the outcome. */
    public synchronized void put(Entry entry, Command.IfExists ifExists) {
        Entry old = find(entry.name());
        if (old != null && ifExists != Command.IfExists.REPLACE) {
            entry.release();
            if (ifExists == Command.IfExists.FAIL) {
                throw new BindingException("The name " + Identifiers.quote(old.name()) + " is taken by a " + kind(old));
            }
            return;
        }
        entries.put(Identifiers.fold(entry.name()), entry);
        if (old != null) {
            old.release();
        }
    }

    synchronized void drop(Command.Drop drop) {
        Entry entry = find(drop.name());
        if (entry == null) {
            if (!drop.ifExists()) {
                throw missing(drop.name());
            }
            return;
        }
        if (entry instanceof View != drop.view()) {
            throw new BindingException(Identifiers.quote(entry.name()) + " is a " + kind(entry) + ", and so needs DROP "
                    + kind(entry).toUpperCase(Locale.ROOT));
        }
        entries.remove(Identifiers.fold(drop.name()));
        entry.release();
    }

    /** Binds a name to another table if it still stands for {@code expected}. If so, it takes over the reference. */
    synchronized boolean replace(Frame expected, Table table) {
        if (!expected.equals(find(expected.name()))) {
            return false;
        }
        put(new Frame(expected.name(), table, expected.definition()), Command.IfExists.REPLACE);
        return true;
    }

    BindingException missing(String name) {
        return new BindingException("There is no table or view named " + Identifiers.quote(name) + "."
                + Identifiers.suggestion(
                        name, entries().stream().map(Entry::name).toList()));
    }

    synchronized void clear() {
        entries.values().forEach(Entry::release);
        entries.clear();
    }

    private static String kind(Entry entry) {
        return entry instanceof View ? "view" : "table";
    }
}
