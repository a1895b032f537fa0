package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.FreeColumns;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.guard.DeepStack;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all the parts of the resolver share while they build one plan. */
final class Context {
    final PlanArena arena = new PlanArena();
    final ExprArena exprs = arena.exprs();
    final Environment environment;
    final Operations operations;
    /** The views being expanded, by folded name. */
    final Set<String> openViews = new HashSet<>();

    /** The database and the schema of the view that is being expanded, if one is. */
    List<String> home = List.of();

    final Subtrees subtrees = new Subtrees(arena);
    private final FreeColumns freeColumns = new FreeColumns(arena);
    private final ParameterOffsets offsets = new ParameterOffsets(exprs);
    private List<Value> parameters;
    private Map<Integer, Interval> parameterOffsets;
    private final List<Object> blamed = new ArrayList<>();
    private @Nullable FirepandaException failure;
    private int depth;

    /** The tokens that the calls of macros have stood for, roughly. */
    private long macroTokens;

    /** The levels around the definition that is being expanded, which {@link #depth} leaves out. */
    private int outerDepth;

    Context(Environment environment, List<Value> parameters, Map<Integer, Interval> parameterOffsets) {
        this.environment = environment;
        this.parameters = parameters;
        this.parameterOffsets = parameterOffsets;
        this.operations = new Operations(exprs, environment, offsets);
    }

    QueryBuilder queries() {
        return new QueryBuilder(this);
    }

    Operand parameter(int index) {
        if (index >= parameters.size()) {
            throw new BindingException("No value was given for parameter " + (index + 1));
        }
        Interval offset = parameterOffsets.get(index);
        return offset == null
                ? operations.literal(parameters.get(index))
                : Operand.of(offsets.parameter(parameters.get(index), offset, operations));
    }

    LogicalPlan withParameters(List<Value> values, Supplier<LogicalPlan> build) {
        List<Value> enclosing = parameters;
        Map<Integer, Interval> enclosingOffsets = parameterOffsets;
        parameters = values;
        parameterOffsets = Map.of();
        try {
            return build.get();
        } finally {
            parameters = enclosing;
            parameterOffsets = enclosingOffsets;
        }
    }

    /** Resolves a node one level deeper, and blames it for any error. */
    <T> T within(Object node, Supplier<T> resolution) {
        try {
            Nesting.check(++depth);
            return resolution.get();
        } catch (FirepandaException error) {
            if (!error.equals(failure)) {
                failure = error;
                blamed.clear();
            }
            blamed.add(node);
            throw error;
        } finally {
            depth--;
        }
    }

    /**
     * Builds a CTE or a view where it is used. Its nesting is counted afresh, since a long chain of them is flat as written. The
     * chain as a whole is bounded as a plan's height is, and gets the stack that it needs.
     */
    LogicalPlan expand(Supplier<LogicalPlan> definition) {
        int enclosing = depth;
        Limits.checkHeight(outerDepth + enclosing);
        outerDepth += enclosing;
        depth = 0;
        try {
            return DeepStack.call(outerDepth, definition);
        } finally {
            depth = enclosing;
            outerDepth -= enclosing;
        }
    }

    /** Counts a part of a macro's expansion as if the statement had it written out. */
    void spendOnMacro(long tokens) {
        macroTokens += tokens;
        Limits.checkMacroExpansion(macroTokens);
    }

    List<Object> blamed(FirepandaException error) {
        return error.equals(failure) ? List.copyOf(blamed) : List.of();
    }

    /** What a SELECT without FROM reads. */
    NodeId oneRow() {
        return arena.add(new PlanNode.Values(List.of(), List.of(List.of())));
    }

    /** A Projection under new ids, or the input itself if the expressions are its columns in order. */
    LogicalPlan project(NodeId input, List<ExprId> expressions, List<String> names) {
        if (expressions.size() == arena.schema(input).size()
                && expressions.equals(exprs.columns(arena.schema(input)))) {
            return new LogicalPlan(arena, input, names);
        }
        List<Column> schema =
                columns(names, expressions.stream().map(exprs::type).toList());
        offsets.select(expressions, schema);
        return new LogicalPlan(arena, arena.projection(input, schema, expressions), names);
    }

    List<Column> columns(List<String> names, List<DataType> types) {
        return arena.newColumns(IntStream.range(0, names.size())
                .mapToObj(index -> new Field(names.get(index), types.get(index)))
                .toList());
    }

    List<ExprId> outputs(LogicalPlan plan) {
        return exprs.columns(arena.schema(plan.root()));
    }

    /** Appends a column that is a window function of no arguments over all rows, such as {@code row_number}. */
    NodeId overAllRows(NodeId input, String function, Column result) {
        WindowCall call = new WindowCall(
                AggregateCall.plain(function, List.of(), result.type()),
                false,
                List.of(),
                List.of(),
                WindowFrame.DEFAULT);
        return arena.add(new PlanNode.Window(Lists.concat(arena.schema(input), List.of(result)), input, List.of(call)));
    }

    NodeId order(NodeId input, List<SortKey> keys) {
        return keys.isEmpty()
                ? input
                : arena.add(new PlanNode.Order(arena.schema(input), input, keys, PlanNode.NO_LIMIT));
    }

    /** The columns and working tables that a tree reads and does not make: those of the queries around it. */
    Set<ColumnId> freeColumns(NodeId tree) {
        return freeColumns.of(tree);
    }

    boolean reads(Set<ColumnId> columns, NodeId node) {
        return arena.schema(node).stream().anyMatch(column -> columns.contains(column.id()));
    }

    /** A join, which is dependent if the right input reads columns of the left. */
    NodeId join(
            JoinKind kind,
            NodeId left,
            NodeId right,
            List<ExprId> conditions,
            @Nullable ExprId comparison,
            @Nullable Column mark) {
        Set<ColumnId> free = freeColumns(right);
        List<ColumnId> outer = PlanArena.ids(arena.schema(left)).stream()
                .filter(free::contains)
                .toList();
        return arena.add(new PlanNode.Join(
                arena.joinSchema(kind, left, right, mark), kind, left, right, conditions, comparison, outer));
    }
}
