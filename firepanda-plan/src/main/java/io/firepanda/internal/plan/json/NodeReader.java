package io.firepanda.internal.plan.json;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads what {@link NodeWriter} writes. A node may name only nodes before it, so there can be no cycle. */
final class NodeReader {
    private final Element document;
    private final PlanArena arena = new PlanArena();
    private final List<Source.Stored> sources;
    private final ExprReader exprs;
    private final List<NodeId> nodes = new ArrayList<>();
    private final Set<NodeId> consumed = new HashSet<>();

    NodeReader(Element document, PlanJson.Sources finder) {
        this.document = document;
        this.sources = document.list("sources", element -> source(element, finder));
        this.exprs = new ExprReader(arena, sources);
    }

    LogicalPlan plan() {
        for (Element element : document.list("nodes", node -> node)) {
            nodes.add(arena.add(node(element)));
        }
        document.expect(!nodes.isEmpty(), "a list of \"nodes\"");
        return new LogicalPlan(arena, nodes.get(nodes.size() - 1), document.list("names", Element::text));
    }

    private static Source.Stored source(Element element, PlanJson.Sources finder) {
        Schema expected = new Schema(element.list("schema", TypeJson::field));
        String name = element.optional("name", Element::text);
        TableSource data;
        String description;
        if (name != null) {
            data = finder.named(name);
            if (expected.size() == data.schema().size() + 1
                    && expected.field(expected.size() - 1).name().equals("rowid")) {
                data = finder.numbered(name);
            }
            description = Identifiers.quote(name);
        } else if (element.has("slot")) {
            int slot = element.get("slot").integer();
            element.expect(slot >= 0, "a slot from 0 up");
            data = finder.slot(slot);
            description = "slot " + slot;
        } else {
            FileReference files = files(element);
            data = finder.files(files);
            description = String.join(", ", files.paths());
        }
        if (!data.schema().equals(expected)) {
            throw new BindingException("The plan was made for " + description + " with the columns " + expected
                    + ", but it has " + data.schema());
        }
        return new Source.Stored(data, name);
    }

    private static FileReference files(Element element) {
        Element members = element.get("options");
        members.expect(members.json().isObject(), "an object");
        Map<String, String> options = new HashMap<>();
        members.json()
                .fieldNames()
                .forEachRemaining(
                        option -> options.put(option, members.get(option).text()));
        return new FileReference(element.get("format").text(), element.list("paths", Element::text), options);
    }

    private PlanNode node(Element element) {
        List<NodeId> inputs = element.list("inputs", this::input);
        List<Column> columns = element.list("columns", exprs::define);
        String operator = element.get("operator").text();
        return switch (operator) {
            case "Get", "TableFunction", "Values" -> {
                element.expect(inputs.isEmpty(), "no input");
                yield leaf(element, operator, columns);
            }
            case "Projection", "Filter", "Aggregate", "Window", "Order", "Limit", "Distinct", "Unnest" -> {
                element.expect(inputs.size() == 1, "one input");
                yield unary(element, operator, inputs.get(0), columns);
            }
            case "Join" -> join(element, inputs, columns);
            case "SetOp" ->
                new PlanNode.SetOp(columns, element.get("kind").constant(SetOpKind.class), element.flag("all"), inputs);
            case "RecursiveCTE" -> recursion(element, inputs, columns);
            default -> throw element.problem(operator + " is not an operator");
        };
    }

    private NodeId input(Element element) {
        NodeId input = element.indexInto(nodes, "an earlier node");
        element.expect(consumed.add(input), "a node that is no other's input");
        return input;
    }

    private PlanNode leaf(Element element, String operator, List<Column> columns) {
        return switch (operator) {
            case "Get" ->
                new PlanNode.Get(
                        columns,
                        getSource(element),
                        element.list("positions", Element::integer),
                        element.list("filters", exprs::read));
            case "Values" -> new PlanNode.Values(columns, element.list("rows", row -> row.list(exprs::read)));
            default ->
                new PlanNode.TableFunction(columns, element.get("function").text(), element.list("args", exprs::read));
        };
    }

    private Source getSource(Element element) {
        if (element.has("shared")) {
            return new Source.Shared(element.get("shared").indexInto(nodes, "an earlier node"));
        }
        if (element.has("working")) {
            return new Source.Working(element.get("working").integer(), element.flag("recurring"));
        }
        return element.get("source").indexInto(sources, "a source");
    }

    private PlanNode unary(Element element, String operator, NodeId input, List<Column> columns) {
        List<Column> extended = Lists.concat(arena.schema(input), columns);
        return switch (operator) {
            case "Projection" -> new PlanNode.Projection(columns, input, element.list("expressions", exprs::read));
            case "Filter" -> new PlanNode.Filter(extended, input, element.list("conjuncts", exprs::read));
            case "Aggregate" ->
                new PlanNode.Aggregate(
                        columns,
                        input,
                        element.list("keys", exprs::read),
                        element.list("calls", exprs::aggregate),
                        element.list("groupingSets", Element::longInteger));
            case "Window" ->
                new PlanNode.Window(
                        extended, input, oneForEach(columns, element, "calls", exprs::window), limit(element));
            case "Order" -> new PlanNode.Order(extended, input, element.list("keys", exprs::sortKey), limit(element));
            case "Limit" ->
                new PlanNode.Limit(
                        extended, input, limit(element), element.get("offset").longInteger());
            case "Distinct" ->
                new PlanNode.Distinct(
                        extended, input, element.list("keys", exprs::read), element.list("order", exprs::sortKey));
            default -> new PlanNode.Unnest(extended, input, oneForEach(columns, element, "lists", exprs::read));
        };
    }

    private static <T> List<T> oneForEach(
            List<Column> columns, Element element, String name, Function<Element, T> read) {
        List<T> items = element.list(name, read);
        element.expect(items.size() == columns.size(), "a column for each of the " + name);
        return items;
    }

    private static long limit(Element element) {
        return element.has("limit") ? element.get("limit").longInteger() : PlanNode.NO_LIMIT;
    }

    private PlanNode join(Element element, List<NodeId> inputs, List<Column> columns) {
        JoinKind kind = element.get("kind").constant(JoinKind.class);
        element.expect(inputs.size() == 2, "a pair of inputs");
        element.expect(columns.size() == (kind == JoinKind.MARK ? 1 : 0), "one column for MARK and none otherwise");
        return new PlanNode.Join(
                arena.joinSchema(kind, inputs.get(0), inputs.get(1), columns.isEmpty() ? null : columns.get(0)),
                kind,
                inputs.get(0),
                inputs.get(1),
                element.list("conditions", exprs::read),
                element.optional("comparison", exprs::read),
                element.list("outerColumns", TypeJson::columnId));
    }

    private PlanNode recursion(Element element, List<NodeId> inputs, List<Column> columns) {
        element.expect(inputs.size() == 2, "a pair of inputs");
        int binding = element.get("binding").integer();
        element.expect(binding >= 0 && binding <= TypeJson.MAX_BINDING, "a binding from 0 to " + TypeJson.MAX_BINDING);
        arena.reserveBinding(binding);
        return new PlanNode.RecursiveCte(
                columns,
                binding,
                inputs.get(0),
                inputs.get(1),
                element.flag("distinct"),
                element.list("keys", Element::integer));
    }
}
