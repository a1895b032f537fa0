package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What binding the expressions of one SELECT, or of a lesser construct such as a join's condition, has found.
 *
 * <p>Every expression is bound over the input's columns. A subquery, aggregate, window function or unnest in it becomes
 * a reference to a new column and is set aside here, until the operator that makes the column is put in the plan.
 */
final class QueryBlock {
    final Namespace names;
    final Subqueries subqueries;
    final Aggregation aggregation;
    final Windows windows;
    final Unnests unnests;
    final AliasUses aliasUses;

    private final Map<String, List<Integer>> aliases = new HashMap<>();
    private List<Unbound> items = List.of();
    private int references;

    QueryBlock(Context context, Namespace names) {
        this(context, names, Map.of());
    }

    QueryBlock(Context context, Namespace names, Map<String, Over> namedWindows) {
        this.names = names;
        this.subqueries = new Subqueries(context);
        this.aggregation = new Aggregation(context);
        this.windows = new Windows(context, namedWindows);
        this.unnests = new Unnests(context);
        this.aliasUses = new AliasUses(context);
    }

    /** The select list, with its stars expanded. */
    List<Unbound> items() {
        return items;
    }

    void setItems(List<Unbound> expanded) {
        items = expanded;
        for (int index = 0; index < items.size(); index++) {
            if (items.get(index) instanceof Unbound.Aliased aliased) {
                aliases.computeIfAbsent(Identifiers.fold(aliased.name()), name -> new ArrayList<>())
                        .add(index);
            }
        }
    }

    /** The last item before a position that has this alias, or -1. */
    int aliasedItem(String name, int before) {
        int last = -1;
        for (int index : aliases.getOrDefault(Identifiers.fold(name), List.of())) {
            last = index < before ? index : last;
        }
        return last;
    }

    /** How many names have resolved here. An aggregate belongs to the innermost block whose count its arguments raise. */
    int references() {
        return references;
    }

    void countReference() {
        references++;
    }
}
