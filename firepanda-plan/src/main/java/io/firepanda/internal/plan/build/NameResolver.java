package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.Accessors;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a name means: in each scope from the innermost, a lambda's parameter, a column, an alias or a table. */
final class NameResolver {
    private static final Set<String> NILADIC = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "current_role",
            "current_schema",
            "current_catalog",
            "session_user",
            "user");

    private final Context context;
    private final Scope scope;

    NameResolver(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    Operand resolve(List<String> parts) {
        if (parts.get(0).equals(Relation.FRAME_PREFIX)) {
            return frameColumn(parts.get(1), parts.get(2));
        }
        for (Scope candidate = scope; candidate != null; candidate = candidate.outer()) {
            Column parameter = candidate.lambdaParameters().get(Identifiers.fold(parts.get(0)));
            if (parameter != null) {
                return fields(new Operand(context.exprs.column(parameter), false, parts.get(0)), parts, 1);
            }
            Operand found = find(candidate, parts);
            if (found != null) {
                return found;
            }
        }
        if (parts.size() == 1 && NILADIC.contains(Identifiers.fold(parts.get(0)))) {
            return Operand.of(context.operations.call(Identifiers.fold(parts.get(0))));
        }
        for (Scope candidate : scope.chain()) {
            Namespace.Entry virtual = candidate.block().names.findVirtual(parts);
            if (virtual != null) {
                return use(candidate, virtual);
            }
        }
        throw unknown(parts);
    }

    /**
     * A dataframe's column. An enclosing verb on that frame comes before the innermost one, or a frame could not be
     * correlated with itself. The right side of a join sees the left only if the join is lateral.
     */
    private Operand frameColumn(String frame, String name) {
        for (Scope candidate : scope.chain()) {
            Namespace names = candidate.block().names;
            Namespace.Entry column =
                    names.find(candidate.clause() == Clause.FROM ? Relation.lateral(frame) : frame, name);
            if (column != null && candidate.block() != scope.block()) {
                return use(candidate, column);
            }
        }
        Namespace.Entry own = scope.block().names.find(frame, name);
        if (own == null) {
            throw new BindingException(
                    "The column " + Identifiers.quote(name) + " is of a frame that no enclosing verb reads");
        }
        return use(scope, own);
    }

    /**
     * The name of a column with its table's before it, so that no other table's column can hide it; any other name as
     * it is.
     */
    Unbound qualified(Unbound.Name name) {
        for (Scope candidate : scope.chain()) {
            if (candidate
                            .lambdaParameters()
                            .containsKey(Identifiers.fold(name.parts().get(0)))
                    || (name.parts().size() > 1
                            && candidate
                                            .block()
                                            .names
                                            .find(
                                                    name.parts().get(0),
                                                    name.parts().get(1))
                                    != null)) {
                break;
            }
            Namespace.Entry column = candidate.block().names.find(name.parts().get(0));
            if (column != null) {
                return new Unbound.Name(Lists.concat(List.of(column.table()), name.parts()));
            }
        }
        return name;
    }

    Operand resolve(int position) {
        List<Namespace.Entry> columns = scope.block().names.physical();
        if (position < 1 || position > columns.size()) {
            throw new BindingException("There is no column #" + position + ": the input has " + columns.size());
        }
        return use(scope, columns.get(position - 1));
    }

    private @Nullable Operand find(Scope in, List<String> parts) {
        Namespace names = in.block().names;
        for (int table = Math.min(2, parts.size() - 2); table >= 0; table--) {
            Namespace.Entry column = table == 0
                    ? names.find(parts.get(0), parts.get(1))
                    : context.environment.isSchema(parts.subList(0, table))
                            ? names.find(parts.subList(0, table), parts.get(table), parts.get(table + 1))
                            : null;
            if (column != null) {
                return fields(use(in, column), parts, table + 2);
            }
        }
        String first = parts.get(0);
        Namespace.Entry column = names.find(first);
        int item = column == null || in.clause() == Clause.HAVING ? in.block().aliasedItem(first, in.aliases()) : -1;
        // HAVING cannot read a column that is not grouped, so there an alias of the same name is what is meant.
        boolean yields = column != null
                && item >= 0
                && in.clause() == Clause.HAVING
                && !in.block().aggregation.isKey(column.value());
        if (column != null && !yields) {
            return parts.size() > 1 && !hasFields(column.value()) ? null : fields(use(in, column), parts, 1);
        } else if (item >= 0 && (parts.size() == 1 || names.columnsOf(first).isEmpty())) {
            return fields(alias(in, item), parts, 1);
        } else if (isAliasReference(parts, in.block()) && in.block().aliasedItem(parts.get(1), in.aliases()) >= 0) {
            return fields(alias(in, in.block().aliasedItem(parts.get(1), in.aliases())), parts, 2);
        }
        List<Namespace.Entry> row = parts.size() == 1 ? names.columnsOf(first) : List.of();
        return row.isEmpty()
                ? null
                : new Operand(
                        context.operations.call(
                                "struct_pack",
                                row.stream().map(entry -> use(in, entry)).toList()),
                        false,
                        first);
    }

    /** Whether a name has the form {@code alias.x}, which means the alias even if a column has its name. */
    static boolean isAliasReference(List<String> parts, QueryBlock block) {
        return parts.size() == 2
                && parts.get(0).equalsIgnoreCase("alias")
                && block.names.find("alias", parts.get(1)) == null;
    }

    private boolean hasFields(ExprId value) {
        return Accessors.hasMembers(context.exprs.type(value));
    }

    private static Operand use(Scope in, Namespace.Entry column) {
        in.block().countReference();
        return column.operand();
    }

    /** An alias stands for its expression, bound again, which sees only the aliases before it. */
    private Operand alias(Scope in, int index) {
        Unbound.Aliased item = (Unbound.Aliased) in.block().items().get(index);
        ExprId key = in.clause().followsGrouping() ? in.block().aggregation.keyOfItem(index) : null;
        if (key != null) {
            return new Operand(key, false, item.name());
        }
        Operand bound = in.block().aliasUses.bind(in.beforeItem(index).withLambdaParameters(Map.of()), item);
        if (in.clause().isOutput()
                && (context.exprs.isVolatile(bound.id())
                        || in.block().subqueries.makesAny(context.exprs.columnsUsed(bound.id())))) {
            throw new BindingException("The alias " + Identifiers.quote(item.name())
                    + " cannot be used here, since its expression is volatile or holds a subquery");
        }
        return bound;
    }

    private Operand fields(Operand owner, List<String> parts, int from) {
        Operand result = owner;
        for (String field : parts.subList(from, parts.size())) {
            Operand key = context.operations.literal(Value.varchar(field));
            result = new Operand(context.operations.call("struct_extract", List.of(result, key)), false, field);
        }
        return result;
    }

    private FirepandaException unknown(List<String> parts) {
        String last = parts.get(parts.size() - 1);
        List<Namespace.Entry> visible = scope.chain().stream()
                .flatMap(each -> each.block().names.physical().stream())
                .toList();
        if (last.equalsIgnoreCase("rowid") && !visible.isEmpty()) {
            return new BindingException(
                    "Only a table has the column rowid, and an ON clause or a subquery sees it only if the SELECT around names it too");
        } else if (parts.size() == 1) {
            return new BindingException(
                    scope.block().aliasedItem(last, Integer.MAX_VALUE) >= 0
                            ? "The alias " + Identifiers.quote(last) + " cannot be used before it is defined"
                            : "There is no column named " + Identifiers.quote(last) + "."
                                    + Identifiers.suggestion(
                                            last,
                                            visible.stream()
                                                    .map(Namespace.Entry::name)
                                                    .toList()));
        }
        String table = parts.get(0);
        List<String> columns = visible.stream()
                .filter(entry -> entry.isOf(table))
                .map(Namespace.Entry::name)
                .toList();
        return new BindingException(
                columns.isEmpty()
                        ? "There is no table or struct named " + Identifiers.quote(table) + " here."
                                + Identifiers.suggestion(
                                        table,
                                        visible.stream()
                                                .map(Namespace.Entry::table)
                                                .toList())
                        : Identifiers.quote(table) + " has no column named " + Identifiers.quote(parts.get(1)) + "."
                                + Identifiers.suggestion(parts.get(1), columns));
    }
}
