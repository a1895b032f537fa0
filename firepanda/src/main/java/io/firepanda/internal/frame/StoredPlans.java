package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads the JSON form of a plan as a query. */
public final class StoredPlans {
    private StoredPlans() {}

    /** The text is read again on each run, so that a name stands for the frame that it has then. */
    public static Query load(Session session, String json, List<HeldTable> unnamed) {
        return Query.resolving(
                session,
                new Relation.Loaded(environment -> read(json, environment, unnamed)),
                Dependencies.owning(unnamed));
    }

    /** Refuses a plan that calls the host's code, which no text can hold. */
    public static void requireStorable(LogicalPlan plan) {
        PlanArena arena = plan.arena();
        plan.trees()
                .forEach(tree -> arena.forEachNode(
                        tree, node -> arena.expressions(node).forEach(id -> requireStorable(arena.exprs(), id))));
    }

    private static void requireStorable(ExprArena exprs, ExprId id) {
        if (exprs.get(id) instanceof BoundExpr.Call call && JavaScalar.isCalled(call.function())) {
            throw JavaScalar.notStorable(call.function());
        }
        exprs.get(id).children().forEach(child -> requireStorable(exprs, child));
    }

    private static LogicalPlan read(String json, Environment environment, List<HeldTable> unnamed) {
        PlanJson.Document document = PlanJson.read(json, new PlanJson.Sources() {
            @Override
            public TableSource named(String name) {
                return find(name, environment::table);
            }

            @Override
            public TableSource numbered(String name) {
                return find(name, environment::numberedTable);
            }

            private TableSource find(String name, Function<List<String>, Source.@Nullable Stored> tables) {
                Source.Stored table = tables.apply(List.of(name));
                table = table != null ? table : tables.apply(Identifiers.split(name));
                if (table == null) {
                    throw new BindingException("The plan reads a table named " + Identifiers.quote(name)
                            + ", and there is none." + Identifiers.suggestion(name, environment.names()));
                }
                return table.data();
            }

            @Override
            public TableSource files(FileReference reference) {
                return environment.open(reference);
            }

            @Override
            public TableSource slot(int index) {
                if (index >= unnamed.size()) {
                    throw new BindingException("The plan reads at least " + (index + 1) + " frames without a name, but "
                            + unnamed.size() + " were given");
                }
                return unnamed.get(index).table();
            }
        });
        if (document.optimized()) {
            throw new BindingException(
                    "An optimized plan holds only for the data that it was made for. Store plan(), not optimizedPlan().");
        }
        requireStorable(document.plan());
        return document.plan();
    }
}
