package io.firepanda.internal.frame;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.storage.Splicing;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code withColumns} on a frame in memory. Only the columns that the expressions name are planned and read, so
 * the cost hardly depends on the frame's width, and the other columns are shared whatever the expressions are.
 */
public final class AddedColumns {
    private AddedColumns() {}

    /** The new frame's rows, or null if the verb has to see the whole frame. */
    public static @Nullable HeldTable of(HeldTable frame, List<Unbound> items, Dependencies uses) {
        Set<String> mentioned = new HashSet<>();
        if (!uses.equals(Dependencies.NONE)
                || !items.stream().allMatch(item -> item instanceof Unbound.Aliased && findNames(item, mentioned))) {
            return null;
        }
        Map<String, Integer> positions = new HashMap<>(2 * frame.schema().size());
        for (Field field : frame.schema().fields()) {
            positions.put(Identifiers.fold(field.name()), positions.size());
        }
        if (items.isEmpty()
                || positions.size() < frame.schema().size()
                || !positions.keySet().containsAll(mentioned)
                || !Splicing.canShare(frame.table())) {
            return null;
        }
        int[] read = mentioned.isEmpty()
                ? new int[] {0}
                : mentioned.stream().mapToInt(positions::get).sorted().toArray();
        try (HeldTable narrow = frame.session()
                .call(operation -> splice(
                        frame,
                        IntStream.of(read)
                                .mapToObj(column -> new Splicing.Part(frame.table(), column))
                                .toList()))) {
            Query input = Query.of(narrow, Dependencies.NONE);
            return new Verbs(input).withColumns(items, uses).run((operation, plan) -> {
                if (unnests(plan)) {
                    return null;
                }
                Table computed = operation.collect(plan);
                try {
                    List<Splicing.Part> parts = new ArrayList<>();
                    IntStream.range(0, positions.size())
                            .forEach(column -> parts.add(new Splicing.Part(frame.table(), column)));
                    for (int column = 0; column < computed.schema().size(); column++) {
                        String name = computed.schema().field(column).name();
                        int place = positions.getOrDefault(Identifiers.fold(name), -1);
                        if (place < 0) {
                            parts.add(new Splicing.Part(computed, column));
                        } else if (items.stream()
                                .anyMatch(item -> Verbs.nameOf(item).equalsIgnoreCase(name))) {
                            parts.set(place, new Splicing.Part(computed, column));
                        }
                    }
                    return splice(frame, parts);
                } finally {
                    computed.release();
                }
            });
        }
    }

    /** Adds the folded names that an expression reads. False if it may read columns that it does not name. */
    private static boolean findNames(Unbound expression, Set<String> names) {
        return !expression.anyMatch(part -> {
            if (part instanceof Unbound.Name name) {
                names.add(Identifiers.fold(name.parts().get(0)));
            }
            return part instanceof Unbound.Star
                    || part instanceof Unbound.Columns
                    || part instanceof Unbound.Positional
                    || part instanceof Unbound.Scalar
                    || part instanceof Unbound.Exists
                    || part instanceof Unbound.Collect
                    || part instanceof Unbound.Any;
        });
    }

    private static boolean unnests(LogicalPlan plan) {
        boolean[] found = {false};
        plan.arena().forEachNode(plan.root(), id -> found[0] |= plan.arena().node(id) instanceof PlanNode.Unnest);
        return found[0];
    }

    /** The caller is inside an operation. */
    private static HeldTable splice(HeldTable frame, List<Splicing.Part> parts) {
        Schema schema =
                new Schema(Lists.map(parts, part -> part.table().schema().field(part.column())));
        Table source = frame.table().retain();
        try {
            return new HeldTable(
                    frame.session(),
                    Splicing.sideBySide(schema, parts, source, frame.session().memory()));
        } finally {
            source.release();
        }
    }
}
