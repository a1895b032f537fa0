package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bound items of a SELECT, and after them the keys of ORDER BY and DISTINCT ON that are not among them. */
final class SelectList {
    private final Context context;
    private final Scope scope;
    private final List<Operand> outputs = new ArrayList<>();
    /** Where each item's outputs start. An unnest of a struct has several. */
    private final List<Integer> starts = new ArrayList<>();

    private @Nullable Map<String, List<Integer>> byName;
    private final int width;

    SelectList(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        for (int index = 0; index < scope.block().items().size(); index++) {
            starts.add(outputs.size());
            bind(index);
        }
        this.width = outputs.size();
    }

    private void bind(int index) {
        QueryBlock block = scope.block();
        Unbound item = block.items().get(index);
        Unbound expression = item.unaliased();
        Scope before = scope.beforeItem(index);
        List<Operand> bound = Unnests.isCall(expression) && block.aggregation.keyWrittenAs(expression) == null
                ? context.within(expression, () -> block.unnests.bind((Unbound.Call) expression, before))
                : List.of(new ExpressionBinder(context, before).bind(item));
        ExprId key = block.aggregation.keyOfItem(index);
        for (Operand output : bound) {
            String name = !output.name().isEmpty()
                    ? output.name()
                    : item instanceof Unbound.Aliased aliased ? aliased.name() : SqlText.of(item);

            outputs.add(new Operand(key == null ? output.id() : key, false, name));
        }
    }

    /** A position counted from 1, as an index. */
    static int ordinal(Value position, int width, String clause) {
        if (position.unscaled().signum() <= 0 || position.unscaled().compareTo(BigInteger.valueOf(width)) > 0) {
            throw new BindingException(
                    clause + " " + position.unscaled() + " is out of range: it must be from 1 to " + width);
        }
        return position.unscaled().intValue() - 1;
    }

    List<Operand> all() {
        return outputs;
    }

    List<Operand> visible() {
        return outputs.subList(0, width);
    }

    List<Integer> positions() {
        return IntStream.range(0, width).boxed().toList();
    }

    /** The position of a sort key, which is added if need be. Here an alias goes before a column of the same name. */
    int find(Unbound key) {
        return context.within(key, () -> {
            int named = named(key);
            return named >= 0 ? named : computed(key);
        });
    }

    private int named(Unbound key) {
        if (key instanceof Unbound.Literal literal) {
            if (!literal.value().type().isInteger()) {
                throw new BindingException("ORDER BY a literal that is not an integer has no effect");
            }
            return ordinal(literal.value(), width, "ORDER BY");
        } else if (key instanceof Unbound.Positional column) {
            return ordinal(Value.integer(column.position()), width, "ORDER BY");
        }
        List<Unbound> items = scope.block().items();
        if (key instanceof Unbound.Name name && name.parts().size() == 1) {
            int aliased = scope.block().aliasedItem(name.last(), items.size());
            if (aliased >= 0) {
                return starts.get(aliased);
            }
            List<Integer> matches = byName().getOrDefault(Identifiers.fold(name.last()), List.of());
            if (matches.size() == 1) {
                return matches.get(0);
            }
        }
        int item = items.stream().map(Unbound::unaliased).toList().indexOf(key);
        return item < 0 ? -1 : starts.get(item);
    }

    private Map<String, List<Integer>> byName() {
        if (byName == null) {
            byName = positions().stream()
                    .collect(Collectors.groupingBy(
                            position -> Identifiers.fold(outputs.get(position).name())));
        }
        return byName;
    }

    private int computed(Unbound key) {
        ExprId id = new ExpressionBinder(context, scope.in(Clause.ORDER_BY))
                .bind(key)
                .id();
        int position = outputs.stream().map(Operand::id).toList().indexOf(id);
        if (position < 0) {
            outputs.add(new Operand(id, false, SqlText.of(key)));
        }
        return position < 0 ? outputs.size() - 1 : position;
    }
}
