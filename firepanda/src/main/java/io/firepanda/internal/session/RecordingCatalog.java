package io.firepanda.internal.session;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Notes what planning asks of an operation, so that the plan can be used again for as long as the answers are the same. */
public final class RecordingCatalog implements Catalog {
    private final Operation actual;
    private final List<Predicate<Environment>> assumptions = new ArrayList<>();
    private boolean isRepeatable = true;
    private boolean usesHostObjects;

    public RecordingCatalog(Operation actual) {
        this.actual = actual;
    }

    /** False if planning read a file, a row, the clock or a volatile function. */
    public boolean isRepeatable() {
        return isRepeatable && !actual.context().hasReadClock();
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

    @Override
    public Source.@Nullable Stored table(String name) {
        Source.Stored table = actual.table(name);
        assumptions.add(later -> Objects.equals(later.table(name), table));
        return table;
    }

    /** Views are compared by identity, since comparing their trees could cost as much as binding. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Relation view(String name) {
        Relation view = actual.view(name);
        usesHostObjects |= view != null;
        assumptions.add(later -> later.view(name) == view);
        return view;
    }

    @Override
    public @Nullable JavaScalar function(String name) {
        JavaScalar function = actual.function(name);
        usesHostObjects |= function != null;
        assumptions.add(later -> Objects.equals(later.function(name), function));
        return function;
    }

    @Override
    public @Nullable HostTableFunction tableFunction(String name) {
        HostTableFunction function = actual.tableFunction(name);
        isRepeatable &= function == null;
        assumptions.add(later -> later.tableFunction(name) == null);
        return function;
    }

    @Override
    public @Nullable DataType type(String name) {
        DataType type = actual.type(name);
        assumptions.add(later -> Objects.equals(later.type(name), type));
        return type;
    }

    @Override
    public @Nullable DataType parseType(String text) {
        return SqlStatement.parseType(text, this::type);
    }

    @Override
    public Collection<String> names() {
        isRepeatable = false;
        return actual.names();
    }

    @Override
    public @Nullable TableDefinition definition(String name) {
        isRepeatable = false;
        return actual.definition(name);
    }

    @Override
    public FileSource open(FileReference files) {
        isRepeatable = false;
        return actual.open(files);
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        isRepeatable = false;
        return actual.run(plan);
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
