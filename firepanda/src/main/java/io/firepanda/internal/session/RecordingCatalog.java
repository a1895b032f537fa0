package io.firepanda.internal.session;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Notes what planning asks of an operation, so that the plan can be used again for as long as the answers are the same. */
public final class RecordingCatalog implements Catalog {
    private final Catalog actual;
    private final QueryContext context;
    private final List<Predicate<Environment>> assumptions = new ArrayList<>();
    private boolean isRepeatable = true;
    private boolean usesHostObjects;

    public RecordingCatalog(Operation operation) {
        this.actual = operation.catalog();
        this.context = operation.context();
    }

    /** False if planning read a file, a row, the clock, the connection's state or a volatile function. */
    public boolean isRepeatable() {
        return isRepeatable && !context.hasReadClock();
    }

    /** Whether a view or a function of the host's was found. Those may hold frames, which a kept plan would keep too. */
    boolean usesHostObjects() {
        return usesHostObjects;
    }

    /** Tests that every name still stands for the same object. Looking the tables up makes an operation hold them. */
    public Predicate<Environment> assumptions() {
        List<Predicate<Environment>> all = List.copyOf(assumptions);
        return later -> all.stream().allMatch(assumption -> assumption.test(later));
    }

    private <T extends @Nullable Object> T recorded(Function<Environment, T> lookup) {
        T answer = lookup.apply(actual);
        assumptions.add(later -> Objects.equals(lookup.apply(later), answer));
        return answer;
    }

    private Catalog unrepeatably() {
        isRepeatable = false;
        return actual;
    }

    @Override
    public Source.@Nullable Stored table(List<String> name) {
        Source.Stored table = recorded(environment -> environment.table(name));
        isRepeatable &= table == null || !(table.data() instanceof FileSource);
        return table;
    }

    @Override
    public DurableDatabase attach(String path, String name, boolean isReadOnly) {
        return unrepeatably().attach(path, name, isReadOnly);
    }

    @Override
    public Source.@Nullable Stored numberedTable(List<String> name) {
        return recorded(environment -> environment.numberedTable(name));
    }

    /** Views are compared by identity, since comparing their trees could cost as much as binding. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable View view(List<String> name) {
        View view = actual.view(name);
        usesHostObjects |= view != null;
        assumptions.add(later -> {
            View other = later.view(name);
            return other == null || view == null ? other == view : other.query() == view.query();
        });
        return view;
    }

    @Override
    public List<String> homeOf(List<String> name) {
        return recorded(environment -> environment.homeOf(name));
    }

    @Override
    public boolean isSchema(List<String> name) {
        return recorded(environment -> environment.isSchema(name));
    }

    @Override
    public @Nullable SqlMacro macro(List<String> name, boolean isTable) {
        return recorded(environment -> environment.macro(name, isTable));
    }

    @Override
    public @Nullable JavaScalar function(String name) {
        JavaScalar function = recorded(environment -> environment.function(name));
        usesHostObjects |= function != null;
        return function;
    }

    @Override
    public @Nullable HostTableFunction tableFunction(String name) {
        HostTableFunction function = recorded(environment -> environment.tableFunction(name));
        isRepeatable &= function == null;
        return function;
    }

    @Override
    public @Nullable DataType type(List<String> name) {
        return recorded(environment -> environment.type(name));
    }

    @Override
    public @Nullable DataType parseType(String text) {
        return SqlStatement.parseType(text, this::type);
    }

    @Override
    public Unbound parseExpression(String text, Map<String, Unbound> arguments) {
        return SqlStatement.parseExpression(text, this, arguments);
    }

    @Override
    public Relation parseQuery(String text, Map<String, Unbound> arguments) {
        return SqlStatement.parseQuery(text, this, arguments);
    }

    @Override
    public Entries entries() {
        return unrepeatably().entries();
    }

    @Override
    public List<SchemaName> searchPath() {
        return unrepeatably().searchPath();
    }

    @Override
    public Map<String, Value> variables() {
        return unrepeatably().variables();
    }

    @Override
    public Map<String, Value> settings() {
        return unrepeatably().settings();
    }

    @Override
    public @Nullable String prepared(String name) {
        return unrepeatably().prepared(name);
    }

    @Override
    public Value sessionValue(String function, List<Value> arguments) {
        return unrepeatably().sessionValue(function, arguments);
    }

    @Override
    public FileSource open(FileReference files) {
        return unrepeatably().open(files);
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        return unrepeatably().run(plan);
    }

    @Override
    public ConstantEvaluator evaluator() {
        ConstantEvaluator evaluator = actual.evaluator();
        return (exprs, expression) -> {
            isRepeatable &= !exprs.isVolatile(expression);
            return evaluator.evaluate(exprs, expression);
        };
    }
}
