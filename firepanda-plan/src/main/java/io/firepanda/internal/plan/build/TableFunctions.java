package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.name.WordList;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JsonFunctions;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds the functions that may follow FROM. */
public final class TableFunctions {
    private static final List<DataType> SERIES_TYPES =
            List.of(DataType.BIGINT, DataType.TIMESTAMP, DataType.TIMESTAMPTZ);

    private final Context context;
    private final Operations operations;
    private final QueryBlock block;
    private final ExpressionBinder binder;
    private final Scope outer;

    TableFunctions(Context context, Scope outer) {
        this.context = context;
        this.outer = outer;
        this.operations = context.operations;
        this.block = new QueryBlock(context, Namespace.EMPTY);
        this.binder = new ExpressionBinder(context, outer.enter(block, Clause.FROM));
    }

    /** Whether a folded name is that of a table function that works. */
    public static boolean isBuiltIn(String name) {
        return FileFormats.ofFunction(name) != null
                || List.of("range", "generate_series", "unnest").contains(name);
    }

    LogicalPlan build(Relation.TableCall call) {
        String name = call.function();
        String format = FileFormats.ofFunction(name);
        Relation macro = new MacroExpansion(context, outer.enter(block, Clause.FROM)).table(call);
        HostTableFunction hosted = macro == null ? context.environment.tableFunction(name) : null;
        if (macro != null) {
            return numbered(context.queries().build(macro, outer), call);
        } else if (hosted != null) {
            return numbered(hosted(hosted, call), call);
        } else if (format != null) {
            return numbered(files(format, call), call);
        } else if (name.equals("range") || name.equals("generate_series")) {
            return series(call);
        } else if (name.equals("unnest")) {
            return unnest(call);
        } else if (name.equals("json_each") || name.equals("json_tree")) {
            return numbered(nodes(call), call);
        } else if (name.equals("query") || name.equals("query_table")) {
            return numbered(context.queries().build(name.equals("query") ? query(call) : tables(call), outer), call);
        } else if (WordList.read(TableFunctions.class, "duckdb-table-functions.txt")
                        .contains(name)
                || name.matches("(duckdb|pragma|parquet|json|test)_.*")
                || FunctionRegistry.isKnownButUnsupported(name)) {
            throw new UnsupportedFeatureException("The table function " + name + " is not supported");
        }
        throw new BindingException("There is no table function named " + Identifiers.quote(name) + "."
                + Identifiers.suggestion(
                        name, List.of("range", "generate_series", "unnest", "read_csv", "read_parquet", "read_json")));
    }

    private LogicalPlan numbered(LogicalPlan plan, Relation.TableCall call) {
        if (!call.withOrdinality()) {
            return plan;
        }
        NodeId node =
                context.overAllRows(plan.root(), "row_number", context.arena.newColumn("ordinality", DataType.BIGINT));
        return new LogicalPlan(context.arena, node, Lists.concat(plan.names(), List.of("ordinality")));
    }

    private LogicalPlan files(String format, Relation.TableCall call) {
        List<Unbound> arguments = call.arguments();
        Object first =
                arguments.isEmpty() ? null : binder.evaluate(arguments.get(0)).payload();
        List<?> paths = first instanceof List<?> list ? list : Collections.singletonList(first);
        if (paths.isEmpty() || !paths.stream().allMatch(String.class::isInstance)) {
            throw new BindingException(
                    "The first argument of " + call.function() + " must be a path, or a list of paths");
        }
        Map<String, String> options = new HashMap<>();
        for (Unbound argument : arguments.subList(1, arguments.size())) {
            Value value = binder.evaluate(new Unbound.Cast(argument.unaliased(), DataType.VARCHAR, false));
            if (!(argument instanceof Unbound.Aliased option) || value.isNull()) {
                throw new BindingException(
                        "An option of " + call.function() + " needs a name and a value, as in header = true");
            }
            options.put(Identifiers.fold(option.name()), value.asString());
        }
        FileSource source = context.environment.open(
                new FileReference(format, paths.stream().map(String::valueOf).toList(), options));
        return new FromBuilder(context).scan(new Source.Stored(source, null));
    }

    private LogicalPlan hosted(HostTableFunction function, Relation.TableCall call) {
        List<Value> arguments = new ArrayList<>();
        Map<String, Value> options = new LinkedHashMap<>();
        for (Unbound argument : call.arguments()) {
            Value value =
                    call.function().startsWith("pragma_") ? evaluate(argument) : binder.evaluate(argument.unaliased());
            if (!(argument instanceof Unbound.Aliased option)) {
                arguments.add(value);
            } else if (options.put(Identifiers.fold(option.name()), value) != null) {
                throw new BindingException("The option " + Identifiers.quote(option.name()) + " is given twice");
            }
        }
        return new FromBuilder(context).scan(new Source.Stored(function.call(arguments, options), null));
    }

    /** {@code query('SELECT ...')}, which may come to call itself. */
    private Relation query(Relation.TableCall call) {
        if (call.arguments().size() != 1
                || !(binder.evaluate(call.arguments().get(0)).payload() instanceof String text)) {
            throw new BindingException("query takes the text of one query");
        }
        context.spendOnMacro(text.length());
        return context.environment.parseQuery(text, Map.of());
    }

    /** {@code query_table(names, by_name)}: the rows of the tables that one name or a list gives. */
    private Relation tables(Relation.TableCall call) {
        List<Value> arguments = Lists.map(call.arguments(), this::evaluate);
        Object first = arguments.isEmpty() || arguments.size() > 2
                ? null
                : arguments.get(0).payload();
        List<?> names = first instanceof List<?> list ? list : Collections.singletonList(first);
        if (names.isEmpty() || !names.stream().allMatch(String.class::isInstance)) {
            throw new BindingException(
                    "query_table takes the name of a table or a list of names, and whether to match their columns by name");
        }
        List<Relation> tables = Lists.map(
                names,
                name -> Select.all(new Relation.Named(
                        FileFormats.ofPath(name.toString()) == null
                                ? Identifiers.split(name.toString())
                                : List.of(name.toString()))));
        return tables.size() == 1
                ? tables.get(0)
                : new Relation.SetOp(
                        SetOpKind.UNION,
                        true,
                        arguments.size() == 2 && arguments.get(1).equals(Value.TRUE),
                        tables,
                        List.of());
    }

    /** An argument that must be constant, where a bare name is text. */
    private Value evaluate(Unbound argument) {
        return argument instanceof Unbound.Name name
                ? Value.varchar(Identifiers.dotted(name.parts()))
                : binder.evaluate(argument);
    }

    private LogicalPlan series(Relation.TableCall call) {
        List<ExprId> arguments = seriesArguments(call.function(), binder.bindAll(call.arguments()));
        if (!arguments.stream()
                .allMatch(argument -> context.exprs.columnsUsed(argument).isEmpty())) {
            return elements(
                    operations.call(
                            call.function(), arguments.stream().map(Operand::of).toList()),
                    call);
        }
        List<Value> values = arguments.stream().map(operations::evaluate).toList();
        List<Column> schema =
                List.of(context.arena.newColumn(call.function(), values.get(0).type()));
        PlanNode node = values.stream().anyMatch(Value::isNull)
                ? new PlanNode.Values(schema, List.of())
                : new PlanNode.TableFunction(
                        schema,
                        call.function(),
                        values.stream().map(context.exprs::constant).toList());
        return numbered(new LogicalPlan(context.arena, context.arena.add(node), List.of(call.function())), call);
    }

    /** Start, stop and step, with those that were left out filled in. */
    private List<ExprId> seriesArguments(String function, List<Operand> written) {
        List<Operand> all = new ArrayList<>(written);
        if (all.size() == 1) {
            all.add(0, Operand.of(context.exprs.constant(Value.bigint(0))));
        }
        if (all.size() == 2) {
            all.add(Operand.of(context.exprs.constant(Value.bigint(1))));
        }
        for (DataType type : SERIES_TYPES) {
            List<DataType> types = List.of(type, type, type.equals(DataType.BIGINT) ? type : DataType.INTERVAL);
            if (all.size() == types.size()
                    && IntStream.range(0, all.size())
                            .allMatch(index ->
                                    Coercion.implicitCost(operations.describe(all.get(index)), types.get(index))
                                            != Coercion.NONE)) {
                return IntStream.range(0, all.size())
                        .mapToObj(index -> operations.cast(all.get(index).id(), types.get(index)))
                        .toList();
            }
        }
        throw operations.mismatch(function, written);
    }

    private LogicalPlan unnest(Relation.TableCall call) {
        List<Operand> arguments = binder.bindAll(call.arguments());
        if (arguments.size() != 1
                || !Coercion.isSequence(context.exprs.type(arguments.get(0).id()))) {
            throw new BindingException("After FROM, unnest takes one list");
        }
        return elements(arguments.get(0).id(), call);
    }

    private LogicalPlan nodes(Relation.TableCall call) {
        LogicalPlan rows = elements(
                operations.call(call.function(), binder.bindAll(call.arguments())),
                new Relation.TableCall(call.function(), List.of(), false));
        ExprId node = context.outputs(rows).get(0);
        List<Field> fields = JsonFunctions.NODE.fields();
        return context.project(
                rows.root(),
                IntStream.range(0, fields.size())
                        .mapToObj(field -> operations.field(node, field))
                        .toList(),
                Lists.map(fields, Field::name));
    }

    /** A row for each element of a list, which may read outer columns. Its ordinals are a second list beside it. */
    private LogicalPlan elements(ExprId list, Relation.TableCall call) {
        OperatorStack stack = new OperatorStack(context, block, context.oneRow());
        List<ExprId> lists = new ArrayList<>(List.of(stack.prepare(list)));
        List<String> names = new ArrayList<>(List.of(call.function()));
        if (call.withOrdinality()) {
            lists.add(operations.call(
                    "generate_series", context.exprs.constant(Value.bigint(1)), operations.call("length", list)));
            names.add("ordinality");
        }
        List<Column> columns = context.columns(
                names,
                lists.stream()
                        .map(each -> context.exprs.type(each).elementType())
                        .toList());
        stack.push(new PlanNode.Unnest(stack.schemaWith(columns), stack.top(), List.copyOf(lists)));
        return context.project(stack.top(), context.exprs.columns(columns), names);
    }
}
