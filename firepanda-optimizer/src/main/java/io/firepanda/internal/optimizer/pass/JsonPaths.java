package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonPath;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a document parsed once for all that a projection or an aggregate extracts from it. A chain such as
 * {@code j -> 'a' ->> 'b'} becomes one path, and calls with constant paths become elements of one call with a list of them.
 *
 * <p>Only malformed text makes such a call raise, whatever its path, so the rewrite adds no error and hides none.
 */
final class JsonPaths extends Pass {
    private static final String EXTRACT = "json_extract";
    private static final Set<String> FUNCTIONS = Set.of(EXTRACT, "json_extract_string");

    private record Reading(String function, ExprId document) {}

    private record Extraction(Reading reading, String path) {}

    JsonPaths(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::combine);
    }

    private NodeId combine(NodeId original) {
        Set<ExprId> found = new HashSet<>();
        arena.expressions(original).forEach(expression -> find(expression, found, new HashSet<>()));
        if (found.isEmpty()) {
            return original;
        }
        NodeId id = arena.mapExpressions(original, this::fuse);
        if (!(arena.node(id) instanceof PlanNode.Projection || arena.node(id) instanceof PlanNode.Aggregate)) {
            return id;
        }
        Set<ExprId> calls = new LinkedHashSet<>();
        arena.expressions(id).forEach(expression -> find(expression, calls, new HashSet<>()));
        Map<Reading, List<String>> paths = new HashMap<>();
        calls.stream()
                .map(call -> requireNonNull(extraction(call)))
                .distinct()
                .forEach(call -> paths.computeIfAbsent(call.reading, unused -> new ArrayList<>())
                        .add(call.path));
        return arena.mapExpressions(id, expression -> share(expression, paths));
    }

    private void find(ExprId id, Set<ExprId> calls, Set<ExprId> seen) {
        if (seen.add(id)) {
            if (extraction(id) != null) {
                calls.add(id);
            }
            exprs.get(id).children().forEach(child -> find(child, calls, seen));
        }
    }

    /** A call that takes one value from a document, by a constant path; or null. */
    private @Nullable Extraction extraction(ExprId id) {
        if (!(exprs.get(id) instanceof BoundExpr.Call call)
                || !FUNCTIONS.contains(call.function())
                || call.type().isNested()
                || exprs.isVolatile(id)) {
            return null;
        }
        Value path = exprs.constantValue(call.arguments().get(1));
        if (path == null || path.isNull()) {
            return null;
        }
        String text = path.type().isInteger() ? "$[" + path.asLong() + "]" : path.asString();
        return isSingle(text)
                ? new Extraction(new Reading(call.function(), call.arguments().get(0)), text)
                : null;
    }

    /** A path that was no constant when it was bound has not been checked. */
    private static boolean isSingle(String path) {
        try {
            return !JsonPath.of(path).hasWildcard();
        } catch (DataException raisedAgainWhenRun) {
            return false;
        }
    }

    private ExprId fuse(ExprId original) {
        ExprId id = exprs.mapChildren(original, this::fuse);
        Extraction outer = extraction(id);
        Extraction inner = outer == null ? null : extraction(outer.reading.document);
        if (outer == null || inner == null || !inner.reading.function.equals(EXTRACT)) {
            return id;
        }
        String first = JsonPath.asJsonPath(inner.path);
        String second = JsonPath.asJsonPath(outer.path);
        return first == null || second == null
                ? id
                : call(
                        outer.reading.function,
                        inner.reading.document,
                        Value.varchar(first + second.substring(1)),
                        exprs.type(id));
    }

    private ExprId share(ExprId id, Map<Reading, List<String>> paths) {
        Extraction own = extraction(id);
        List<String> all = own == null ? List.of() : paths.getOrDefault(own.reading, List.of());
        if (own == null || all.size() < 2) {
            return exprs.mapChildren(id, child -> share(child, paths));
        }
        ExprId list = call(
                own.reading.function,
                share(own.reading.document, paths),
                new Value(DataType.list(DataType.VARCHAR), List.copyOf(all)),
                DataType.list(exprs.type(id)));
        return call("array_extract", list, Value.bigint(all.indexOf(own.path) + 1L), exprs.type(id));
    }

    private ExprId call(String function, ExprId operand, Value constant, DataType type) {
        return exprs.add(new BoundExpr.Call(function, List.of(operand, exprs.constant(constant)), type));
    }
}
