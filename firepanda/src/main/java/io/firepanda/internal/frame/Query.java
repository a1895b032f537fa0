package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable chain of verbs with its schema. A new verb is resolved alone, against an empty table
 * of its input's schema, and the whole chain is built afresh each time that it runs.
 */
public final class Query {
    /** A row's position in its frame, from 1. */
    static final Unbound ROW_NUMBER = new Unbound.Call("row_number", List.of(), Modifiers.NONE.withOver(Over.ALL_ROWS));

    private static final AtomicLong NUMBERS = new AtomicLong();

    private final Session session;
    private final Relation source;
    private final @Nullable Query input;
    private final UnaryOperator<Relation> verb;
    private final Schema schema;
    private final Dependencies dependencies;
    private final @Nullable BoundQuery bound;
    private final String tag = Relation.FRAME_PREFIX + NUMBERS.incrementAndGet();

    private Query(
            Session session,
            Relation source,
            @Nullable Query input,
            UnaryOperator<Relation> verb,
            Schema schema,
            Dependencies dependencies,
            @Nullable BoundQuery bound) {
        this.session = session;
        this.source = source;
        this.input = input;
        this.verb = verb;
        this.schema = schema;
        this.dependencies = dependencies;
        this.bound = bound;
    }

    /** A chain that starts from a relation whose schema is known. */
    public static Query of(Session session, Relation source, Schema schema, Dependencies dependencies) {
        return of(session, source, schema, dependencies, null);
    }

    /** A chain that starts from a frame in memory. */
    public static Query of(HeldTable held, Dependencies dependencies) {
        Relation table = new Relation.Stored(new Source.Stored(held.table(), null));
        return of(
                held.session(),
                table,
                held.schema(),
                Dependencies.owning(List.of(held)).plus(dependencies));
    }

    /** A chain that starts from a relation that has just been bound. If it runs without a verb, it may use that plan. */
    public static Query of(Session session, Relation source, BoundQuery bound, Dependencies dependencies) {
        return of(session, source, bound.schema(), dependencies, bound);
    }

    private static Query of(
            Session session, Relation source, Schema schema, Dependencies dependencies, @Nullable BoundQuery bound) {
        Dependencies all = dependencies.plus(Dependencies.of(session));
        return new Query(session, source, null, UnaryOperator.identity(), schema, all, bound);
    }

    /** A chain that starts from a relation, which is resolved now. */
    public static Query resolving(Session session, Relation source, Dependencies dependencies) {
        return of(session, source, resolve(session, source, dependencies), dependencies);
    }

    public Session session() {
        return session;
    }

    public Schema schema() {
        return schema;
    }

    /** The names by which verbs know the columns: a repeated one has a suffix. */
    List<String> names() {
        return ColumnNames.unique(schema.names());
    }

    /** The table name under which a verb on this query offers its columns to {@link #column}. */
    String tag() {
        return tag;
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    /** One of this query's columns, as a verb on it or a subquery of that verb sees it. */
    public Unbound column(String name) {
        requireColumn(name);
        return Unbound.name(Relation.FRAME_PREFIX, tag, name);
    }

    /** All its columns. */
    List<Unbound> columns() {
        return names().stream().<Unbound>map(Unbound::name).toList();
    }

    void requireColumn(String name) {
        if (!hasColumn(name)) {
            throw new BindingException(Identifiers.noSuchColumn(name, names()));
        }
    }

    /** The column of this name, in any letter case, under its own spelling. */
    Field field(String name) {
        requireColumn(name);
        List<String> names = names();
        int index = Lists.map(names, Identifiers::fold).indexOf(Identifiers.fold(name));
        return new Field(names.get(index), schema.field(index).type());
    }

    /** Runs the query now, for the values of its first column. There should be few. */
    List<Value> firstColumn() {
        return run((operation, plan) -> {
            try (HeldTable rows = new HeldTable(session, operation.collect(plan))) {
                return rows.batches(new int[] {0})
                        .flatMap(batch -> IntStream.range(0, batch[0].size()).mapToObj(row -> Value.at(batch[0], row)))
                        .toList();
            }
        });
    }

    void requireNoColumn(String name) {
        if (hasColumn(name)) {
            throw new BindingException("There is already a column named " + Identifiers.quote(name));
        }
    }

    boolean hasColumn(String name) {
        return names().stream().anyMatch(name::equalsIgnoreCase);
    }

    /**
     * Whether an aggregate is of this query's rows. As in SQL, one in a subquery that reads only an enclosing frame's columns is that
     * frame's, and is left to the binder.
     */
    boolean isLocal(Unbound aggregate, Dependencies uses) {
        return uses.binding(this).outerFrames().isEmpty()
                || !aggregate.anyMatch(Unbound.Name.class::isInstance)
                || aggregate.anyMatch(part -> part instanceof Unbound.Name name
                        && (name.parts().contains(tag) || hasColumn(name.parts().get(0))));
    }

    /** A name for a column that a verb adds for its own use. */
    String freeName(String wanted) {
        return hasColumn(wanted) ? freeName(wanted + "_") : wanted;
    }

    /** Rows under this query's {@link #tag}. */
    Relation tagged(Relation rows) {
        return new Relation.Alias(rows, tag, List.of());
    }

    /** This query's rows, still under its tag, with their positions as one more column. */
    Relation numbered(Relation rows, String column) {
        return tagged(Select.of(List.of(Unbound.Star.ALL, new Unbound.Aliased(ROW_NUMBER, column)), rows));
    }

    /** The same rows under another identity. */
    public Query aliased() {
        return new Query(session, source, this, UnaryOperator.identity(), schema, dependencies, null);
    }

    /** Adds a verb, which uses the relation that it is given exactly once. {@code uses} is what its expressions depend on. */
    Query then(UnaryOperator<Relation> next, Dependencies uses) {
        return then(next, uses, emptyTable());
    }

    /** As {@link #then}, for a verb whose columns depend on the data. */
    Query thenReading(UnaryOperator<Relation> next, Dependencies uses) {
        return then(next, uses, relation());
    }

    private Query then(UnaryOperator<Relation> next, Dependencies uses, Relation standIn) {
        Dependencies all = dependencies.plus(uses.binding(this));
        UnaryOperator<Relation> tagged = relation -> next.apply(tagged(relation));
        return new Query(session, source, this, tagged, resolve(session, tagged.apply(standIn), all), all, null);
    }

    /** Resolves a relation, with an empty table in place of each enclosing frame and working table that it reads. */
    private static Schema resolve(Session session, Relation relation, Dependencies dependencies) {
        dependencies.requireSession(session);
        Relation whole = relation;
        for (Query outer : dependencies.outerFrames()) {
            Relation left = new Relation.Alias(outer.emptyTable(), Relation.lateral(outer.tag), List.of());
            Relation both = new Relation.Join(
                    JoinKind.INNER, left, new Relation.Alias(whole, "inner", List.of()), new Relation.Match.Cross());
            whole = Select.of(List.of(new Unbound.Star(List.of("inner"), List.of(), List.of(), List.of())), both);
        }
        for (Map.Entry<String, Schema> working : dependencies.workingTables().entrySet()) {
            whole = new Relation.With(
                    List.of(new Relation.Cte(
                            working.getKey(), List.of(), emptyTable(working.getValue()), false, false, List.of())),
                    whole);
        }
        Relation query = whole;
        return session.call(operation ->
                new PlanBuilder(operation.catalog(), List.of()).build(query).schema());
    }

    private Relation emptyTable() {
        return emptyTable(schema);
    }

    private static Relation emptyTable(Schema schema) {
        return new Relation.Stored(new Source.Stored(new Table(schema, List.of()), null));
    }

    /** The whole chain. */
    public Relation relation() {
        Deque<UnaryOperator<Relation>> verbs = new ArrayDeque<>();
        for (Query step = this; step.input != null; step = step.input) {
            verbs.push(step.verb);
        }
        return verbs.isEmpty() ? source : new Relation.Chain(source, List.copyOf(verbs));
    }

    /** The plan, which is not yet lowered. A frame's repeated column names stay, though reading it gives them suffixes. */
    public LogicalPlan build(Environment environment) {
        LogicalPlan plan = new PlanBuilder(environment, List.of()).build(relation());
        return plan.names().equals(names()) ? new LogicalPlan(plan.arena(), plan.root(), schema.names()) : plan;
    }

    /** Builds the plan, and does something with it. */
    public <T extends @Nullable Object> T run(BiFunction<Operation, LogicalPlan, T> work) {
        if (!dependencies.outerFrames().isEmpty()
                || !dependencies.workingTables().isEmpty()) {
            throw new BindingException(
                    "This frame reads an enclosing one, through col() or recursion, so it runs only as part of that. "
                            + "A frame's col() is for verbs on that very frame, and for their subqueries.");
        }
        try {
            return session.call(operation -> {
                if (bound != null) {
                    operation.describe(bound::text);
                }
                LogicalPlan current = bound == null ? null : bound.takeIfCurrent(operation);
                LogicalPlan plan = current != null ? current : build(operation.catalog());
                if (!plan.schema().equals(schema)) {
                    throw new BindingException("A table that this frame reads has changed, so that its columns are now "
                            + plan.schema() + " and not " + schema);
                }
                operation.describe(() -> Explain.text(Lowering.apply(plan)));
                return work.apply(operation, plan);
            });
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
