package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the items of one FROM clause. */
final class FromBuilder {
    private static final List<String> SYSTEM_PREFIXES =
            List.of("information_schema", "pg_", "duckdb_", "sqlite_", "pragma_");

    private final Context context;
    private final VirtualColumns virtual;
    private int unnamed;

    FromBuilder(Context context) {
        this(context, VirtualColumns.NONE);
    }

    FromBuilder(Context context, VirtualColumns virtual) {
        this.context = context;
        this.virtual = virtual;
    }

    BoundRelation build(Relation item, Scope outer) {
        if (item instanceof Select) {
            return BoundRelation.of(nextUnnamed(), context.queries().build(item, outer));
        }
        return context.within(item, () -> dispatch(item, outer));
    }

    private BoundRelation dispatch(Relation item, Scope outer) {
        if (item instanceof Relation.Named table) {
            return named(table, outer);
        } else if (item instanceof Relation.Stored stored) {
            return BoundRelation.of(nextUnnamed(), scan(stored.source()));
        } else if (item instanceof Relation.TableCall call) {
            return virtual.withFilename(
                    BoundRelation.of(call.function(), new TableFunctions(context, outer).build(call)), context);
        } else if (item instanceof Relation.Numbered numbered) {
            BoundRelation table = VirtualColumns.numbered(numbered.name(), scan(numbered.source()), context);
            return new BoundRelation(table.node(), table.names().inSchema(numbered.home()));
        } else if (item instanceof Relation.Alias alias) {
            return alias(alias, outer);
        } else if (item instanceof Relation.Sample sample) {
            BoundRelation input = build(sample.input(), outer);
            return new BoundRelation(new SampleBuilder(context).build(sample, input.node()), input.names());
        } else if (item instanceof Relation.Join join) {
            BoundRelation left = build(join.left(), outer);
            BoundRelation right = build(join.right(), outer.enter(new QueryBlock(context, left.names()), Clause.FROM));
            return new JoinBuilder(context, join, left, right).build(outer);
        }
        return BoundRelation.of(
                item instanceof Relation.Values ? "valueslist" : nextUnnamed(),
                context.queries().build(item, outer));
    }

    private String nextUnnamed() {
        return ++unnamed == 1 ? "unnamed_subquery" : "unnamed_subquery" + unnamed;
    }

    private BoundRelation alias(Relation.Alias alias, Scope outer) {
        if (alias.columns().isEmpty() && alias.input() instanceof Relation.Built built) {
            return BoundRelation.of(alias.name(), built.plan());
        } else if (alias.columns().isEmpty() && alias.input() instanceof Relation.Stored stored) {
            return BoundRelation.of(alias.name(), scan(stored.source()));
        }
        BoundRelation input = new FromBuilder(context, virtual).build(alias.input(), outer);
        List<Namespace.Entry> columns = input.names().star();
        List<ExprId> values = columns.stream().map(Namespace.Entry::value).toList();
        List<String> names = ColumnNames.rename(
                alias.name(), columns.stream().map(Namespace.Entry::name).toList(), alias.columns());
        if (alias.input() instanceof Relation.TableCall call
                && names.equals(List.of(call.function()))
                && alias.columns().isEmpty()
                && !alias.name().equalsIgnoreCase(call.function())) {
            // The one column of a function takes the alias as its name, and still answers to the function's.
            Namespace.Entry synonym =
                    new Namespace.Entry(alias.name(), call.function(), values.get(0), Namespace.Reach.SYNONYM);
            return new BoundRelation(
                    input.node(),
                    Namespace.of(alias.name(), List.of(alias.name()), values).plus(new Namespace(List.of(synonym))));
        }
        return new BoundRelation(
                input.node(),
                Namespace.of(alias.name(), names, values).plus(input.names().virtualAs(alias.name())));
    }

    private BoundRelation named(Relation.Named table, Scope scope) {
        LogicalPlan cte = CommonTable.read(table, scope);
        if (cte != null) {
            return BoundRelation.of(table.name(), cte);
        }
        BoundRelation found = table.parts().size() == 1 && !context.home.isEmpty()
                ? stored(Lists.concat(context.home, table.parts()))
                : null;
        found = found != null ? found : stored(table.parts());
        if (found != null) {
            return found;
        }
        String path = String.join(".", table.parts());
        String format = FileFormats.ofPath(path);
        if (format != null) {
            FileSource files = context.environment.open(new FileReference(format, List.of(path), Map.of()));
            return virtual.withFilename(
                    BoundRelation.of(FileFormats.stem(path), scan(new Source.Stored(files, null))), context);
        } else if (SYSTEM_PREFIXES.stream().anyMatch(Identifiers.fold(path)::startsWith)) {
            throw new UnsupportedFeatureException("The system table " + path + " is not supported");
        }
        List<String> known = Lists.concat(CommonTable.names(scope), List.copyOf(context.environment.names()));
        throw new BindingException("There is no table named " + Identifiers.quote(path) + "."
                + Identifiers.suggestion(table.name(), known));
    }

    private @Nullable BoundRelation stored(List<String> name) {
        BoundRelation found = tableOrView(name);
        return found == null
                ? null
                : new BoundRelation(found.node(), found.names().inSchema(context.environment.homeOf(name)));
    }

    private @Nullable BoundRelation tableOrView(List<String> name) {
        String last = name.get(name.size() - 1);
        Source.Stored numbered = virtual.hasRowId() ? context.environment.numberedTable(name) : null;
        if (numbered != null) {
            return VirtualColumns.numbered(last, scan(numbered), context);
        }
        Source.Stored stored = context.environment.table(name);
        if (stored != null) {
            return BoundRelation.of(last, scan(stored));
        }
        Environment.View view = context.environment.view(name);
        return view == null ? null : BoundRelation.of(last, view(last, view));
    }

    LogicalPlan scan(Source.Stored source) {
        Schema schema = source.data().schema();
        return new LogicalPlan(
                context.arena, context.arena.get(source, context.arena.newColumns(schema.fields())), schema.names());
    }

    /** A view sees nothing of the query that uses it. */
    private LogicalPlan view(String name, Environment.View view) {
        String key = Identifiers.fold(Identifiers.dotted(Lists.concat(view.home(), List.of(name))));
        if (!context.openViews.add(key)) {
            throw new BindingException("The view " + Identifiers.quote(name) + " is defined in terms of itself");
        }
        List<String> enclosing = context.home;
        context.home = view.home();
        try {
            return context.expand(() -> context.queries().build(view.query(), Scope.root(context)));
        } finally {
            context.home = enclosing;
            context.openViews.remove(key);
        }
    }
}
