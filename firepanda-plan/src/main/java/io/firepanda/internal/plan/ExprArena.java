package io.firepanda.internal.plan;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query's expressions, append-only. Equal expressions are stored once, so ids compare structurally. Two uses of one
 * id are still two evaluations, which matters for volatile functions.
 */
public final class ExprArena {
    /** A constant with its value, its id and its entry in the map. */
    private static final int BYTES_PER_EXPRESSION = 112;

    /** An expression of this many parts is cheaper to walk again than to remember. */
    private static final int SMALL = 32;

    private final List<BoundExpr> expressions = new ArrayList<>();
    private final Map<BoundExpr, ExprId> ids = new HashMap<>();

    /** The reference to each column, which most expressions of a wide plan are. Only a malformed plan has others in {@link #ids}. */
    private final ColumnMap<ExprId> columns = new ColumnMap<>();

    private final BitSet volatiles = new BitSet();
    private final Extents extents = new Extents();
    private final Checkpoint checkpoint = new Checkpoint();

    public ExprId add(BoundExpr expr) {
        checkpoint.step();
        if (expr instanceof BoundExpr.ColumnRef ref) {
            ExprId id = columns.get(ref.column());
            if (id == null) {
                id = append(expr);
                columns.put(ref.column(), id);
                return id;
            } else if (type(id).equals(ref.type())) {
                return id;
            }
        }
        return ids.computeIfAbsent(expr, this::append);
    }

    private ExprId append(BoundExpr expr) {
        measure(expr);
        if (isVolatile(expr)) {
            volatiles.set(expressions.size());
        }
        expressions.add(expr);
        return new ExprId(expressions.size() - 1);
    }

    private boolean isVolatile(BoundExpr expr) {
        for (ExprId child : expr.children()) {
            if (isVolatile(child)) {
                return true;
            }
        }
        return expr instanceof BoundExpr.Call call
                && FunctionRegistry.builtIn().find(call.function()) instanceof ScalarFunction function
                && function.isVolatile();
    }

    private void measure(BoundExpr expr) {
        List<ExprId> children = expr.children();
        int height = 0;
        long size = 1;
        for (ExprId child : children) {
            height = Math.max(height, height(child));
            size += size(child);
        }
        int typeSize = size(expr.type(), 0);
        Limits.checkFields(typeSize);
        extents.add(height + 1, size, BYTES_PER_EXPRESSION + (long) Integer.BYTES * (children.size() + typeSize));
    }

    /** Counts no further than just past the limit, since a type can double at each level as an expression can. */
    private static int size(DataType type, int depth) {
        Nesting.check(depth);
        if (Lane.of(type) == Lane.LIST) {
            return 1 + size(type.elementType(), depth + 1);
        }
        int size = 1;
        if (type.kind() == DataType.Kind.STRUCT) {
            for (int field = 0; field < type.fields().size() && size <= Limits.MAX_FIELDS; field++) {
                size += size(type.fields().get(field).type(), depth + 1);
            }
        }
        return size;
    }

    public BoundExpr get(ExprId id) {
        checkpoint.step();
        return expressions.get(id.index());
    }

    /** How many levels an expression has. */
    public int height(ExprId id) {
        return extents.height(id.index());
    }

    /** How many parts an expression has when it is written out. */
    public int size(ExprId id) {
        return extents.size(id.index());
    }

    int tallest() {
        return extents.tallest();
    }

    public DataType type(ExprId id) {
        return get(id).type();
    }

    public ExprId column(Column column) {
        return add(new BoundExpr.ColumnRef(column.id(), column.type()));
    }

    public List<ExprId> columns(List<Column> columns) {
        return Lists.map(columns, this::column);
    }

    public ExprId constant(Value value) {
        return add(new BoundExpr.Constant(value));
    }

    /** The value of a constant expression; null for any other. */
    public @Nullable Value constantValue(ExprId id) {
        return get(id) instanceof BoundExpr.Constant constant ? constant.value() : null;
    }

    /** The column that an expression only reads; null for any other. */
    public @Nullable ColumnId columnId(ExprId id) {
        return get(id) instanceof BoundExpr.ColumnRef ref ? ref.column() : null;
    }

    /** A cast, or the input itself if it has the type. */
    public ExprId cast(ExprId input, DataType type) {
        return type(input).equals(type) ? input : add(new BoundExpr.Cast(input, type, false));
    }

    public ExprId compare(CompareOp op, ExprId left, ExprId right) {
        assert type(left).equals(type(right)) : type(left) + " against " + type(right);
        return add(new BoundExpr.Comparison(op, left, right));
    }

    /** Conditions under which two lists have the same values. NULL is a value like any other here. */
    public List<ExprId> notDistinct(List<ExprId> left, List<ExprId> right) {
        return IntStream.range(0, left.size())
                .mapToObj(index -> compare(CompareOp.NOT_DISTINCT, left.get(index), right.get(index)))
                .toList();
    }

    /** The flattened AND of any number of terms. */
    public ExprId and(List<ExprId> terms) {
        List<ExprId> flat =
                terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        return flat.isEmpty() ? constant(Value.TRUE) : flat.size() == 1 ? flat.get(0) : add(new BoundExpr.And(flat));
    }

    /** The flattened OR of any number of terms. */
    public ExprId or(List<ExprId> terms) {
        List<ExprId> flat =
                terms.stream().flatMap(term -> disjuncts(term).stream()).toList();
        return flat.isEmpty() ? constant(Value.FALSE) : flat.size() == 1 ? flat.get(0) : add(new BoundExpr.Or(flat));
    }

    public List<ExprId> conjuncts(ExprId id) {
        return get(id) instanceof BoundExpr.And and ? and.terms() : List.of(id);
    }

    public List<ExprId> disjuncts(ExprId id) {
        return get(id) instanceof BoundExpr.Or or ? or.terms() : List.of(id);
    }

    /** The expression with each operand rewritten. */
    public ExprId mapChildren(ExprId id, UnaryOperator<ExprId> rewrite) {
        BoundExpr expr = get(id);
        List<ExprId> children = expr.children();
        List<ExprId> rewritten = new ArrayList<>(children.size());
        for (ExprId child : children) {
            rewritten.add(rewrite.apply(child));
        }
        return rewritten.equals(children) ? id : add(expr.withChildren(List.copyOf(rewritten)));
    }

    /** The expression with some columns replaced, in one step. */
    public ExprId substitute(ExprId id, Map<ColumnId, ExprId> replacements) {
        return get(id) instanceof BoundExpr.ColumnRef ref
                ? replacements.getOrDefault(ref.column(), id)
                : mapChildren(id, child -> substitute(child, replacements));
    }

    public List<ExprId> substitute(List<ExprId> expressions, Map<ColumnId, ExprId> replacements) {
        return Lists.map(expressions, id -> substitute(id, replacements));
    }

    /** Whether the expression or any part of it passes a test. */
    public boolean anyMatch(ExprId id, Predicate<BoundExpr> test) {
        BoundExpr expr = get(id);
        if (test.test(expr)) {
            return true;
        }
        for (ExprId child : expr.children()) {
            if (anyMatch(child, test)) {
                return true;
            }
        }
        return false;
    }

    /** The columns that an expression reads, in order of appearance, but for its own lambdas' parameters. */
    public Set<ColumnId> columnsUsed(ExprId id) {
        Set<ColumnId> used = new LinkedHashSet<>();
        collectColumns(id, used);
        return used;
    }

    /** Whether an expression reads one of these columns. */
    public boolean readsAny(ExprId id, Set<ColumnId> columns) {
        return anyMatch(id, expr -> expr instanceof BoundExpr.ColumnRef ref && columns.contains(ref.column()));
    }

    /** Adds the columns that an expression reads to a set. */
    public void collectColumns(ExprId id, Set<ColumnId> used) {
        collectColumns(id, used, size(id) > SMALL ? new HashSet<>() : null);
    }

    private void collectColumns(ExprId id, Set<ColumnId> used, @Nullable Set<ExprId> visited) {
        if (visited != null && size(id) > SMALL && !visited.add(id)) {
            return;
        }
        BoundExpr expr = get(id);
        for (ExprId child : expr.children()) {
            collectColumns(child, used, visited);
        }
        if (expr instanceof BoundExpr.ColumnRef ref) {
            used.add(ref.column());
        } else if (expr instanceof BoundExpr.Lambda lambda) {
            lambda.parameters().forEach(parameter -> used.remove(parameter.id()));
        }
    }

    /** Whether two evaluations on the same row may differ. */
    public boolean isVolatile(ExprId id) {
        return volatiles.get(id.index());
    }

    List<BoundExpr> all() {
        return expressions;
    }
}
