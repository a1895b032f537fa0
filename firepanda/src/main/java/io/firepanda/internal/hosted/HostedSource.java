package io.firepanda.internal.hosted;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.ToJava;
import io.firepanda.source.ColumnRange;
import io.firepanda.source.RowCursor;
import io.firepanda.source.TableFunction;
import io.firepanda.types.Schema;
import java.io.Serializable;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program's source as the engine reads it. Nothing that it says of its rows is trusted, so it has no statistics. */
public record HostedSource<S extends Serializable>(io.firepanda.source.TableSource<S> host, Schema schema)
        implements TableSource {
    /** Large enough that a source of unknown size is probed, and not built on, in a join with a modest table. */
    private static final long ASSUMED_ROWS = 1_000_000;

    /** A split, with the filters that it was chosen under. */
    record HostedSplit(Serializable part, List<ColumnRange> filters) implements Split {}

    public static <S extends Serializable> HostedSource<S> of(io.firepanda.source.TableSource<S> host) {
        Schema schema = HostCode.call(name(host), host::schema);
        if (schema.size() == 0) {
            throw new BindingException(name(host) + " has no columns");
        }
        for (int column = 0; column < schema.size(); column++) {
            if (schema.indexOf(schema.field(column).name()) != column) {
                throw new BindingException(name(host) + " has two columns named "
                        + Identifiers.quote(schema.field(column).name()));
            }
        }
        return new HostedSource<>(host, schema);
    }

    /** The source that a table function makes. */
    public static TableSource call(
            String name, TableFunction function, List<Value> arguments, Map<String, Value> options) {
        List<@Nullable Object> objects = new ArrayList<>();
        arguments.forEach(argument -> objects.add(ToJava.object(argument)));
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        options.forEach((option, value) -> named.put(option, ToJava.object(value)));
        io.firepanda.source.TableSource<?> made =
                HostCode.call("The table function " + Identifiers.quote(name), () -> function.call(objects, named));
        return of(made);
    }

    private static String name(Object host) {
        return "The source " + host.getClass().getName();
    }

    String name() {
        return name(host);
    }

    @Override
    public Object version() {
        return HostCode.call(name(), host::version);
    }

    @Override
    public TableSource latest(QueryContext context) {
        Schema now = HostCode.call(name(), host::schema);
        if (!now.equals(schema)) {
            throw new BindingException(
                    name() + " has changed, so that its columns are now " + now + " and not " + schema);
        }
        return this;
    }

    @Override
    public long rowCount() {
        return Math.max(1, HostCode.call(name(), host::estimatedRows).orElse(ASSUMED_ROWS));
    }

    @Override
    public boolean isRowCountExact() {
        return false;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        List<ColumnRange> filters = Lists.map(
                predicates,
                predicate -> new ColumnRange(
                        schema.field(predicate.column()).name(), bound(predicate.min()), bound(predicate.max())));
        return Splits.of(
                Lists.map(HostCode.call(name(), () -> host.splits(filters)), part -> new HostedSplit(part, filters)));
    }

    /**
     * Null, which leaves the range open, unless a plain Java value is exactly the bound. A join's key or a strict comparison
     * may lie outside the column's type, as 128 does for a TINYINT.
     */
    private static @Nullable Object bound(@Nullable Value value) {
        if (value == null || value.type().isNested()) {
            return null;
        }
        try {
            Object object = ToJava.object(value);
            return object instanceof Serializable && value.equals(FromJava.fitted(FromJava.value(object), value.type()))
                    ? object
                    : null;
        } catch (DataException | ArithmeticException | DateTimeException outsideTheType) {
            return null;
        }
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        Schema projected =
                new Schema(IntStream.of(columns).mapToObj(schema::field).toList());
        return () -> new HostedReader(this, projected, context);
    }

    /** The split is one that this source made. */
    @SuppressWarnings("unchecked")
    RowCursor open(HostedSplit split, List<String> columns) {
        return HostCode.call(name(), () -> host.open((S) split.part(), columns, split.filters()));
    }
}
