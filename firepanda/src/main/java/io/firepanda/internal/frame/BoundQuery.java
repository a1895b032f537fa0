package io.firepanda.internal.frame;

import io.firepanda.internal.core.Settings;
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
import io.firepanda.internal.session.Operation;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The plan that was built to check a query, kept for its first run. That run uses it only if binding again would give the same plan:
 * the settings are the same, every name still stands for the same object, and binding read no file, row or volatile function.
 */
public final class BoundQuery {
    private final Schema schema;
    private final Settings settings;
    private final AtomicReference<@Nullable Unused> unused;

    private record Unused(LogicalPlan plan, List<Predicate<Environment>> assumptions) {}

    public BoundQuery(Operation operation, Function<Environment, LogicalPlan> bind) {
        Recorder recorder = new Recorder(operation);
        LogicalPlan plan = bind.apply(recorder);
        this.schema = plan.schema();
        this.settings = operation.context().settings();
        this.unused = new AtomicReference<>(recorder.isRepeatable ? new Unused(plan, recorder.assumptions) : null);
    }

    Schema schema() {
        return schema;
    }

    /** The plan, at most once, since an arena serves one thread. Looking its tables up makes the operation hold them. */
    @Nullable
    LogicalPlan takeIfCurrent(Operation operation) {
        Unused taken = unused.getAndSet(null);
        boolean isCurrent = taken != null
                && settings.equals(operation.context().settings())
                && taken.assumptions().stream().allMatch(assumption -> assumption.test(operation));
        return taken != null && isCurrent ? taken.plan() : null;
    }

    /** Notes what the binder asks of its environment. */
    private static final class Recorder implements Environment {
        private final Environment actual;
        private final List<Predicate<Environment>> assumptions = new ArrayList<>();
        private boolean isRepeatable = true;

        Recorder(Environment actual) {
            this.actual = actual;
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
            assumptions.add(later -> later.view(name) == view);
            return view;
        }

        @Override
        public @Nullable JavaScalar function(String name) {
            JavaScalar function = actual.function(name);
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
        public Collection<String> names() {
            return actual.names();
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
}
