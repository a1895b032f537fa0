package io.firepanda.internal.plan.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.RandomPlans;
import io.firepanda.internal.plan.explain.Explain;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PlanJsonTest {
    private static final String PLAN = """
            {"format": "firepanda-plan", "version": 1, "optimized": false, "names": ["a"],
             "sources": [{"name": "t", "schema": [{"name": "a", "type": "BIGINT"}, {"name": "b", "type": "BIGINT"}]}],
             "nodes": [
              {"operator": "Get", "source": 0, "positions": [0], "columns": [{"id": "0.0", "label": "a", "type": "BIGINT"}]},
              {"operator": "Filter", "inputs": [0], "conjuncts": [
                {"expr": "compare", "op": "LESS", "args": ["0.0", {"expr": "constant", "type": "BIGINT", "value": "7"}]}]}]}
            """;

    private static final PlanJson.Sources SOURCES = new PlanJson.Sources() {
        @Override
        public TableSource named(String name) {
            return RandomPlans.NAMED;
        }

        @Override
        public TableSource files(FileReference reference) {
            throw new FileAccessException("There is no " + reference.paths());
        }

        @Override
        public TableSource slot(int index) {
            return List.of(RandomPlans.UNNAMED).get(index);
        }
    };

    @Property(seed = "1", tries = 400)
    void plansRoundTrip(@ForAll long seed, @ForAll boolean optimized) {
        LogicalPlan plan = RandomPlans.of(seed);
        String json = PlanJson.write(plan, optimized);
        PlanJson.Document loaded = PlanJson.read(json, SOURCES);

        assertThat(CanonicalForm.of(loaded.plan())).isEqualTo(CanonicalForm.of(plan));
        assertThat(loaded.optimized()).isEqualTo(optimized);
        assertThat(PlanJson.write(loaded.plan(), optimized)).isEqualTo(json);
        assertThat(PlanJson.slots(plan)).hasSize(json.contains("\"slot\"") ? 1 : 0);
    }

    @Test
    void theGeneratorReachesAllFourteenOperators() {
        Set<Class<?>> seen = new HashSet<>();
        for (int seed = 0; seed < 100; seed++) {
            LogicalPlan plan = RandomPlans.of(seed);
            plan.arena()
                    .forEachNode(
                            plan.root(), id -> seen.add(plan.arena().node(id).getClass()));
        }
        assertThat(seen).hasSize(14).containsExactlyInAnyOrder(PlanNode.class.getPermittedSubclasses());
    }

    @Test
    void readsVersionOne() {
        assertThat(Explain.text(PlanJson.read(PLAN, SOURCES).plan())).isEqualTo("Filter a < 7\n  Get t [a]");
    }

    @Test
    void saysWhatIsWrongWithABrokenPlan() {
        refuses("\"nodes\": [", "\"nodes\": ", SyntaxException.class, "not valid JSON");
        refuses("firepanda-plan", "other", SyntaxException.class, "\"format\"");
        refuses("\"version\": 1", "\"version\": 2", UnsupportedFeatureException.class, "Version 2");
        refuses("\"name\": \"b\"", "\"name\": \"c\"", BindingException.class, "(a BIGINT, c BIGINT)");
        refuses("\"inputs\": [0]", "\"inputs\": [1]", SyntaxException.class, "$.nodes[1].inputs[0]");
        refuses("[\"0.0\",", "[\"0.1\",", SyntaxException.class, "column 0.1 is not defined");
        refuses("\"7\"", "\"7.5\"", SyntaxException.class, "not a value of type BIGINT");
        refuses("\"BIGINT\", \"value\"", "\"HUGEINT\", \"value\"", SyntaxException.class, "HUGEINT where BIGINT");
        refuses("\"positions\": [0]", "\"positions\": [2]", SyntaxException.class, "its source lacks");
        refuses("Filter", "Sieve", SyntaxException.class, "Sieve is not an operator");
        refuses("[\"a\"]", "[]", SyntaxException.class, "one name for each column");
    }

    private static void refuses(String from, String to, Class<?> error, String message) {
        assertThatThrownBy(() -> PlanJson.read(PLAN.replace(from, to), SOURCES))
                .isInstanceOf(error)
                .hasMessageContaining(message);
    }
}
