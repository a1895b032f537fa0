package io.firepanda.internal.sql;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.bind.StatementBinder;
import io.firepanda.internal.sql.bind.WriteBinder;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.internal.sql.parse.ParsedStatement;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.internal.sql.parse.Write;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One parsed statement. It is immutable, and may be bound any number of times. */
public final class SqlStatement {
    private final ParsedStatement parsed;
    private final Map<Integer, Interval> parameterOffsets;

    /**
     * The columns that a write gives back as if by RETURNING: null for none, and empty for those that its table
     * generates.
     */
    private final @Nullable List<String> keys;

    private final long maxRows;

    private SqlStatement(ParsedStatement parsed) {
        this(parsed, Map.of(), null, 0);
    }

    private SqlStatement(
            ParsedStatement parsed,
            Map<Integer, Interval> parameterOffsets,
            @Nullable List<String> keys,
            long maxRows) {
        this.keys = keys;
        this.maxRows = maxRows;
        this.parsed = parsed;
        this.parameterOffsets = parameterOffsets;
    }

    /** Parses statements that semicolons separate. Text of only blanks and comments has none. */
    public static List<SqlStatement> parse(String sql) {
        return Limits.typingJvmErrors(() ->
                ParsedStatement.parseAll(sql).stream().map(SqlStatement::new).toList());
    }

    /** Parses one expression, with its alias if it has one. */
    public static Unbound parseExpression(String sql) {
        return Limits.typingJvmErrors(() -> ParsedStatement.parseExpression(sql));
    }

    /** Parses the body of a macro, with the argument of each parameter by its folded name. */
    public static Unbound parseExpression(String sql, Environment environment, Map<String, Unbound> arguments) {
        return ParsedStatement.parseExpression(sql, environment::type, arguments);
    }

    /** The same for a query. */
    public static Relation parseQuery(String sql, Environment environment, Map<String, Unbound> arguments) {
        return ParsedStatement.parseQuery(sql, environment::type, arguments);
    }

    /** The type that a text such as {@code DECIMAL(9,2)[]} names; null if it names none, or one that is not supported. */
    public static @Nullable DataType parseType(String sql) {
        return parseType(sql, name -> null);
    }

    /** As {@link #parseType(String)}, with the types that CREATE TYPE has made. */
    public static @Nullable DataType parseType(String sql, Function<List<String>, @Nullable DataType> types) {
        try {
            return Limits.typingJvmErrors(() -> ParsedStatement.parseType(sql, types));
        } catch (SyntaxException | UnsupportedFeatureException noType) {
            return null;
        }
    }

    /** The statement with the types that it names, if some are not built in; otherwise this very one. */
    public SqlStatement withTypes(Environment environment) {
        return parsed.namesCreatedType()
                ? new SqlStatement(parsed.withTypes(environment::type), parameterOffsets, keys, maxRows)
                : this;
    }

    /**
     * A plain query with its parameters, to build on; null for any other statement. It needs {@link #withTypes} first.
     */
    public @Nullable Relation asRelation(List<Value> parameters) {
        return parsed.statement() instanceof Statement.Query query
                ? new Relation.Parameterized(query.query(), parameters)
                : null;
    }

    /** A copy that casts the DATE and TIMESTAMP parameters of these indexes to TIMESTAMPTZ at these offsets from UTC. */
    public SqlStatement withParameterOffsets(Map<Integer, Interval> offsets) {
        return new SqlStatement(parsed, Map.copyOf(offsets), keys, maxRows);
    }

    /**
     * A copy that, if it is a write without RETURNING, gives back these columns; or with none, those that its table
     * generates.
     */
    public SqlStatement withKeys(List<String> columns) {
        return new SqlStatement(parsed, parameterOffsets, List.copyOf(columns), maxRows);
    }

    /** A copy that, if it is a plain query, gives at most so many rows; or with 0, all. */
    public SqlStatement withMaxRows(long rows) {
        return new SqlStatement(parsed, parameterOffsets, keys, rows);
    }

    public long maxRows() {
        return maxRows;
    }

    /** The names of the columns of the table that it writes; none if it writes none. */
    public List<String> targetColumns(Catalog catalog) {
        return parsed.statement() instanceof Write write
                ? catalog.requireTable(write.table(), "changes")
                        .definition()
                        .schema()
                        .names()
                : List.of();
    }

    public Map<Integer, Interval> parameterOffsets() {
        return parameterOffsets;
    }

    /** The statement as it was written. */
    public String text() {
        return parsed.text();
    }

    /** How many values {@link #bind} takes. */
    public int parameterCount() {
        return parameterNames().size();
    }

    /** For each parameter in order, its folded name: {@code "name"} for $name, and {@code "1"} for $1 or the first ?. */
    public List<String> parameterNames() {
        return parsed.parameterNames();
    }

    /** Whether it gives rows and changes nothing. */
    public boolean isReading() {
        return parsed.statement() instanceof Statement.Reading;
    }

    /** Whether it is sure to give rows. */
    public boolean returnsRows() {
        return isReading()
                || (parsed.statement() instanceof Write write
                        && !write.returning().isEmpty());
    }

    /** Whether it is EXECUTE, of which only the connection can tell what it does. */
    public boolean isExecute() {
        return parsed.statement() instanceof Statement.Execute;
    }

    public boolean isQuery() {
        return parsed.statement() instanceof Statement.Query;
    }

    public boolean isExplain() {
        return parsed.statement() instanceof Statement.Explain;
    }

    /** Resolves the statement, with a value for each parameter. */
    public Command bind(Catalog catalog, List<Value> parameters) {
        SqlStatement typed = withTypes(catalog);
        if (typed.parsed.statement() instanceof Statement.Execute execute) {
            String text = catalog.prepared(execute.name());
            if (text == null) {
                throw new BindingException("There is no prepared statement named " + Identifiers.quote(execute.name()));
            }
            SqlStatement prepared = parse(text).get(0);
            return prepared.bind(
                    catalog,
                    typed.resolve(catalog, parameters, builder -> prepared.arguments(execute.arguments(), builder)));
        }
        return typed.resolve(
                catalog, parameters, builder -> new StatementBinder(catalog, builder).bind(typed.statement(catalog)));
    }

    private List<Value> arguments(List<Unbound> written, PlanBuilder builder) {
        Map<String, Value> named = new HashMap<>();
        for (int index = 0; index < written.size(); index++) {
            named.put(
                    written.get(index) instanceof Unbound.Aliased argument
                            ? argument.name()
                            : String.valueOf(index + 1),
                    builder.evaluate(written.get(index).unaliased()));
        }
        return valuesByName(named);
    }

    /** The values of the parameters in order, from their names in any letter case. */
    public List<Value> valuesByName(Map<String, Value> named) {
        Map<String, Value> folded = new TreeMap<>();
        named.forEach((name, value) -> folded.put(Identifiers.fold(name), value));
        if (!folded.keySet().equals(Set.copyOf(parameterNames()))) {
            throw new BindingException("The statement has the parameters " + parameterNames() + ", but "
                    + folded.keySet() + " were given");
        }
        return Lists.map(parameterNames(), name -> requireNonNull(folded.get(name)));
    }

    private Statement statement(Catalog catalog) {
        if (maxRows > 0 && parsed.statement() instanceof Statement.Query query) {
            return new Statement.Query(
                    new Relation.Limit(query.query(), new Unbound.Literal(Value.bigint(maxRows)), false, null));
        }
        if (keys == null
                || !(parsed.statement() instanceof Write write)
                || !write.returning().isEmpty()) {
            return parsed.statement();
        }
        List<String> columns = keys.isEmpty()
                ? catalog.requireTable(write.table(), "changes").definition().generatedKeys()
                : keys;
        return new Write(write.ctes(), write.table(), write.alias(), write.change(), Lists.map(columns, Unbound::name));
    }

    /** See {@link WriteBinder#batchTypes}. */
    public @Nullable List<DataType> batchTypes(Catalog catalog) {
        return parsed.statement() instanceof Write ? writeBinder(catalog).batchTypes(parameterCount()) : null;
    }

    /** See {@link WriteBinder#bindBatch}. */
    public Command bindBatch(Catalog catalog, TableSource rows, List<List<Integer>> columnsOfParameters) {
        return writeBinder(catalog).bindBatch(rows, columnsOfParameters);
    }

    private WriteBinder writeBinder(Catalog catalog) {
        return new WriteBinder(catalog, new PlanBuilder(catalog, List.of()), (Write)
                withTypes(catalog).statement(catalog));
    }

    /** Resolves a relation that contains {@link #asRelation}, with errors that point into this statement's text. */
    public LogicalPlan bindQuery(Environment environment, Relation query, List<Value> parameters) {
        return resolve(environment, parameters, builder -> builder.build(query));
    }

    private <T> T resolve(Environment environment, List<Value> parameters, Function<PlanBuilder, T> binding) {
        if (parameters.size() != parameterCount()) {
            throw new BindingException("The statement has " + parameterCount() + " parameters, but " + parameters.size()
                    + " values were given");
        } else if (!parameters.isEmpty()
                && parsed.statement() instanceof Definition
                && !(parsed.statement() instanceof Definition.Create create
                        && (create.content() instanceof Definition.Rows
                                || create.content() instanceof Definition.Labels
                                || create.content() instanceof Definition.Columns))) {
            throw new BindingException("A view cannot have parameters, and nor can a macro, an index or ALTER");
        }
        PlanBuilder builder = new PlanBuilder(environment, parameters, parameterOffsets);
        try {
            return binding.apply(builder);
        } catch (BindingException error) {
            throw new BindingException(pointAt(error, builder), error);
        } catch (UnsupportedFeatureException error) {
            throw new UnsupportedFeatureException(pointAt(error, builder), error);
        }
    }

    private String pointAt(FirepandaException error, PlanBuilder builder) {
        return parsed.pointAt(String.valueOf(error.getMessage()), builder.blamed(error));
    }
}
