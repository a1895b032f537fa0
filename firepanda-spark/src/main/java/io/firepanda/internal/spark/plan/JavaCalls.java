package io.firepanda.internal.spark.plan;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.spark.task.TaskPlan;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The calls of a plan that matter to distributing it, and the Java code that goes with its stages. */
final class JavaCalls {
    /** They change state that the driver alone has, and a task may run twice. */
    private static final Set<String> STATEFUL = Set.of("nextval", "currval", "setval", "setseed");

    private final Map<String, Supplier<TaskPlan.Code>> makers = new HashMap<>();
    private final Map<String, TaskPlan.Code> made = new HashMap<>();

    /** Refuses a plan that calls what no task can. */
    JavaCalls(LogicalPlan plan, QueryContext statement) {
        for (String name : namesCalled(plan)) {
            if (STATEFUL.contains(name)) {
                throw new UnsupportedFeatureException("The function " + name + " is not supported on Spark");
            } else if (JavaScalar.called(statement, name) instanceof JavaScalar function) {
                requireSerializable(function);
                define(function.name(), function::body);
            }
        }
    }

    private static void requireSerializable(JavaScalar function) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(function.body());
        } catch (IOException e) {
            throw new UnsupportedFeatureException(
                    "The Java function " + Identifiers.quote(function.name())
                            + " is not supported on Spark, since it is not Serializable: " + e.getMessage(),
                    e);
        }
    }

    /** Adds a function, whose code is made when a stage first needs it. Gives its name in a plan. */
    String define(String name, Supplier<JavaScalar.Body> body) {
        makers.put(JavaScalar.nameInPlan(name), () -> new TaskPlan.Code(name, body.get()));
        return JavaScalar.nameInPlan(name);
    }

    /** The code that a plan calls, by the functions' own names. */
    Map<String, TaskPlan.Code> codeFor(LogicalPlan plan) {
        Map<String, TaskPlan.Code> code = new HashMap<>();
        for (String name : namesCalled(plan)) {
            Supplier<TaskPlan.Code> maker = makers.remove(name);
            if (maker != null) {
                made.put(name, maker.get());
            }
            TaskPlan.Code function = made.get(name);
            if (function != null) {
                code.put(function.name(), function);
            }
        }
        return code;
    }

    /** The scalar functions of a plan. */
    static Set<String> namesCalled(LogicalPlan plan) {
        PlanArena arena = plan.arena();
        Set<String> names = new TreeSet<>();
        Set<ExprId> seen = new HashSet<>();
        plan.trees()
                .forEach(tree -> arena.forEachNode(
                        tree, node -> arena.expressions(node).forEach(id -> collect(arena.exprs(), id, seen, names))));
        return names;
    }

    private static void collect(ExprArena exprs, ExprId id, Set<ExprId> seen, Set<String> names) {
        if (seen.add(id)) {
            if (exprs.get(id) instanceof BoundExpr.Call call) {
                names.add(call.function());
            }
            exprs.get(id).children().forEach(child -> collect(exprs, child, seen, names));
        }
    }
}
