package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.explain.Explain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A physical plan as text: each pipeline in the order in which one thread would run them, with its breaker above its operators. */
public final class PhysicalExplain implements Operator.Visitor<String>, Breaker.Visitor<String> {
    private static final String INDENT = "  ";

    private final PlanArena arena;
    private final Explain logical;
    private final StringJoiner lines = new StringJoiner("\n");

    private PhysicalExplain(LogicalPlan plan) {
        this.arena = plan.arena();
        this.logical = new Explain(plan);
    }

    /** The text of the physical plan that was made from a logical one. It does not end with a line break. */
    public static String text(PhysicalPlan physical, LogicalPlan plan) {
        return plan.arena().walk(() -> {
            PhysicalExplain explain = new PhysicalExplain(plan);
            explain.print(physical, "Output", "");
            return explain.lines.toString();
        });
    }

    private void print(PhysicalPlan plan, String outputTitle, String indent) {
        for (Pipeline pipeline : plan.pipelines()) {
            lines.add(indent + "Pipeline " + pipeline.id() + after(pipeline.dependencies()));
            lines.add(indent + INDENT + pipeline.breaker().accept(this));
            print(pipeline.input(), indent + INDENT + INDENT);
        }
        lines.add(indent + outputTitle + after(PhysicalPlanner.dependencies(plan.output())));
        print(plan.output(), indent + INDENT);
    }

    private void print(Operator operator, String indent) {
        String line = operator.accept(this);
        if (!line.isEmpty()) {
            lines.add(indent + line);
        }
        String inner = line.isEmpty() ? indent : indent + INDENT;
        operator.inputs().forEach(input -> print(input, inner));
        if (operator instanceof Operator.Recursion recursion) {
            print(recursion.step(), "Step", inner);
        }
    }

    private static String after(Collection<Integer> pipelines) {
        return pipelines.isEmpty()
                ? ""
                : pipelines.stream().map(String::valueOf).collect(Collectors.joining(", ", " AFTER ", ""));
    }

    /** A name, and what the logical plan says of the node. */
    private String named(String name, NodeId node) {
        return (name + " " + logical.details(node)).strip();
    }

    @Override
    public String tableScan(Operator.TableScan operator) {
        return "Scan " + logical.sourceAndColumns((PlanNode.Get) arena.node(operator.node()));
    }

    @Override
    public String values(Operator.Values operator) {
        return named("Values", operator.node());
    }

    @Override
    public String series(Operator.Series operator) {
        return named("Series", operator.node());
    }

    @Override
    public String resultScan(Operator.ResultScan operator) {
        return "Scan PIPELINE " + operator.pipeline();
    }

    @Override
    public String workingTableScan(Operator.WorkingTableScan operator) {
        return "Scan " + logical.sourceAndColumns((PlanNode.Get) arena.node(operator.node()));
    }

    @Override
    public String recursion(Operator.Recursion operator) {
        return named("Recursion", operator.node());
    }

    @Override
    public String union(Operator.Union operator) {
        return operator.inputs().isEmpty() ? "Empty" : "Union";
    }

    @Override
    public String filter(Operator.Filter operator) {
        List<String> tests = new ArrayList<>();
        if (!operator.conjuncts().isEmpty()) {
            tests.add(logical.conjunction(operator.conjuncts()));
        }
        for (JoinFilter.OnColumn placed : operator.joinFilters()) {
            tests.add((operator.isExact() ? "" : "OPTIONAL ") + logical.name(placed.column()) + " IN KEYS OF PIPELINE "
                    + placed.filter().build());
        }
        return "Filter " + String.join(", ", tests);
    }

    /** One that only picks columns costs nothing, and is not shown. */
    @Override
    public String project(Operator.Project operator) {
        return operator.computed().isEmpty() ? "" : "Project " + logical.list(operator.computed());
    }

    @Override
    public String unnest(Operator.Unnest operator) {
        return named("Unnest", operator.node());
    }

    @Override
    public String probe(Operator.Probe operator) {
        return named("Probe PIPELINE " + operator.build(), operator.node());
    }

    @Override
    public String zip(Operator.Zip operator) {
        return "Zip PIPELINE " + operator.other();
    }

    @Override
    public String expandSets(Operator.ExpandSets operator) {
        return "ExpandSets " + operator.sets().masks().size();
    }

    @Override
    public String repeatRows(Operator.RepeatRows operator) {
        return named("RepeatRows", operator.node());
    }

    @Override
    public String distinctOn(Operator.DistinctOn operator) {
        return named("Distinct", operator.node());
    }

    @Override
    public String rankPrefilter(Operator.RankPrefilter operator) {
        return "RankPrefilter " + operator.limit();
    }

    @Override
    public String streamWindow(Operator.StreamWindow operator) {
        return named("StreamingWindow", operator.node());
    }

    @Override
    public String skip(Operator.Skip operator) {
        return "Skip " + operator.rows();
    }

    @Override
    public String aggregate(Breaker.Aggregate breaker) {
        return named(breaker.isSerial() ? "HashAggregate SERIAL" : "HashAggregate", breaker.node());
    }

    @Override
    public String sort(Breaker.Sort breaker) {
        String keys = logical.sortKeys(breaker.keys());
        return breaker.limit() == PlanNode.NO_LIMIT ? "Sort " + keys : "TopN " + keys + " LIMIT " + breaker.limit();
    }

    @Override
    public String window(Breaker.Window breaker) {
        return "Window " + String.join(", ", Lists.map(breaker.calls(), logical::window));
    }

    @Override
    public String materialize(Breaker.Materialize breaker) {
        return breaker.isShared() ? "Materialize" : named("Limit", breaker.node());
    }

    @Override
    public String sequence(Breaker.Sequence breaker) {
        return "Materialize";
    }

    @Override
    public String joinBuild(Breaker.JoinBuild breaker) {
        return ("JoinBuild "
                        + logical.list(breaker.join().method().buildKeys().stream()
                                .distinct()
                                .toList()))
                .strip();
    }
}
