package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Binds the uses of a block's aliases, and remembers them, or aliases that each read the one before twice would take exponential
 * time. A use that holds a subquery is not remembered, since each needs its own join; nor is a tall one, so that a chain of aliases
 * still meets the limit on nesting.
 */
final class AliasUses {
    /** Up to this many parts, each use of a lambda has parameters of its own, which EXPLAIN numbers. */
    private static final int LARGE = 200;

    /** @param blocks those whose columns it reads, which decide the query that an aggregate over it belongs to */
    private record Use(Operand value, List<QueryBlock> blocks) {}

    private final Context context;
    private final Map<Scope, Use> known = new HashMap<>();

    AliasUses(Context context) {
        this.context = context;
    }

    /** Binds an item in the scope just before it. */
    Operand bind(Scope scope, Unbound.Aliased item) {
        Use use = known.get(scope);
        if (use != null) {
            use.blocks().forEach(QueryBlock::countReference);
            return use.value();
        }
        List<QueryBlock> blocks = scope.chain().stream().map(Scope::block).toList();
        int[] references = blocks.stream().mapToInt(QueryBlock::references).toArray();
        int bindings = context.arena.bindings();
        Operand value = new ExpressionBinder(context, scope).bind(item);
        boolean canShare = context.arena.bindings() == bindings
                || (context.exprs.size(value.id()) > LARGE
                        && !scope.block().subqueries.makesAny(context.exprs.columnsUsed(value.id())));
        if (canShare && context.exprs.height(value.id()) <= Nesting.MAX_DEPTH) {
            List<QueryBlock> read = IntStream.range(0, blocks.size())
                    .filter(level -> blocks.get(level).references() != references[level])
                    .mapToObj(blocks::get)
                    .toList();
            known.put(scope, new Use(value, read));
        }
        return value;
    }
}
