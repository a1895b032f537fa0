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
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;

/** Builds the items of one FROM clause. */
final class FromBuilder {
    private static final List<String> SYSTEM_PREFIXES =
            List.of("information_schema", "pg_", "duckdb_", "sqlite_", "pragma_");

    private final Context context;
    private final boolean addsFilename;
    private int unnamed;

    FromBuilder(Context context) {
        this(context, false);
    }

    FromBuilder(Context context, boolean addsFilename) {
        this.context = context;
        this.addsFilename = addsFilename;
    }

    private BoundRelation files(BoundRelation scan) {
        return addsFilename ? FilenameColumn.add(scan, context) : scan;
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
            return files(BoundRelation.of(call.function(), new TableFunctions(context, outer).build(call)));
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
        BoundRelation input = new FromBuilder(context, addsFilename).build(alias.input(), outer);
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
        List<String> qualifier = table.parts().subList(0, table.parts().size() - 1);
        if (qualifier.isEmpty() || Schemas.isBuiltIn(qualifier)) {
            Source.Stored stored = context.environment.table(table.name());
            Relation view = context.environment.view(table.name());
            if (stored != null) {
                return BoundRelation.of(table.name(), scan(stored));
            } else if (view != null) {
                return BoundRelation.of(table.name(), view(table.name(), view));
            }
        }
        String path = String.join(".", table.parts());
        String format = FileFormats.ofPath(path);
        if (format != null) {
            FileSource files = context.environment.open(new FileReference(format, List.of(path), Map.of()));
            return files(BoundRelation.of(FileFormats.stem(path), scan(new Source.Stored(files, null))));
        } else if (SYSTEM_PREFIXES.stream().anyMatch(Identifiers.fold(path)::startsWith)) {
            throw new UnsupportedFeatureException("The system table " + path + " is not supported");
        }
        List<String> known = Lists.concat(CommonTable.names(scope), List.copyOf(context.environment.names()));
        throw new BindingException("There is no table named " + Identifiers.quote(path) + "."
                + Identifiers.suggestion(table.name(), known));
    }

    LogicalPlan scan(Source.Stored source) {
        Schema schema = source.data().schema();
        return new LogicalPlan(
                context.arena, context.arena.get(source, context.arena.newColumns(schema.fields())), schema.names());
    }

    /** A view sees nothing of the query that uses it. */
    private LogicalPlan view(String name, Relation query) {
        if (!context.openViews.add(Identifiers.fold(name))) {
            throw new BindingException("The view " + Identifiers.quote(name) + " is defined in terms of itself");
        }
        LogicalPlan plan = context.expand(() -> context.queries().build(query, Scope.root(context)));
        context.openViews.remove(Identifiers.fold(name));
        return plan;
    }
}
