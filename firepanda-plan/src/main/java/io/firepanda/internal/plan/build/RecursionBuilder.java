package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;

/** Builds a CTE's query. Under WITH RECURSIVE, the last input of a UNION is the step, and takes the anchor's types. */
final class RecursionBuilder {
    private final Context context;
    private final Relation.Cte cte;
    private boolean recurses;

    RecursionBuilder(Context context, Relation.Cte cte) {
        this.context = context;
        this.cte = cte;
    }

    LogicalPlan build(Relation query, Scope scope) {
        if (cte.recursive() && query instanceof Relation.With with) {
            return build(with.body(), CommonTable.define(context, with.ctes(), scope));
        }
        Relation body = query instanceof Relation.Limit limit ? limit.input() : query;
        if (!cte.recursive()
                || !(body instanceof Relation.SetOp union)
                || union.kind() != SetOpKind.UNION
                || union.byName()) {
            return CommonTable.renamed(cte, context.queries().build(query, scope));
        } else if (query instanceof Relation.Limit || !union.order().isEmpty()) {
            throw new BindingException("A recursive query cannot have ORDER BY, LIMIT or OFFSET");
        }
        return recursion(union, scope);
    }

    private LogicalPlan recursion(Relation.SetOp union, Scope scope) {
        int last = union.inputs().size() - 1;
        Relation first = last == 1
                ? union.inputs().get(0)
                : new Relation.SetOp(
                        union.kind(), union.all(), false, union.inputs().subList(0, last), List.of());
        LogicalPlan anchor = CommonTable.renamed(cte, context.queries().build(first, scope));
        List<DataType> types = anchor.schema().types();
        int binding = context.arena.newBinding();
        Scope inner = scope;
        for (boolean recurring : List.of(false, true)) {
            inner = inner.withCtes(new CommonTable(cte.name(), recurring, inner.ctes(), () -> {
                recurses = true;
                return anchor.withRoot(context.arena.get(
                        new Source.Working(binding, recurring), context.columns(anchor.names(), types)));
            }));
        }
        SetOpBuilder setOps = new SetOpBuilder(context);
        NodeId step = setOps.cast(context.queries().build(union.inputs().get(last), inner), types);
        List<Integer> keys = cte.keys().stream()
                .map(key -> key(key, anchor.schema()))
                .distinct()
                .toList();
        if (!recurses) {
            return setOps.combine(SetOpKind.UNION, union.all(), List.of(anchor, anchor.withRoot(step)));
        }
        return anchor.withRoot(context.arena.add(new PlanNode.RecursiveCte(
                context.columns(anchor.names(), types), binding, anchor.root(), step, !union.all(), keys)));
    }

    private static int key(Unbound key, Schema schema) {
        if (!(key instanceof Unbound.Name name)) {
            throw new UnsupportedFeatureException("An aggregate in USING KEY is not supported");
        } else if (schema.indexOf(name.last()) < 0) {
            throw new BindingException("USING KEY names no column " + Identifiers.quote(name.last()) + "."
                    + Identifiers.suggestion(name.last(), schema.names()));
        } else {
            return schema.indexOf(name.last());
        }
    }
}
