package io.firepanda.internal.sql;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.bind.StatementBinder;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.ParsedStatement;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One parsed statement. It is immutable, and may be bound any number of times. */
public final class SqlStatement {
    private final ParsedStatement parsed;
    private final Map<Integer, Interval> parameterOffsets;

    private SqlStatement(ParsedStatement parsed) {
        this(parsed, Map.of());
    }

    private SqlStatement(ParsedStatement parsed, Map<Integer, Interval> parameterOffsets) {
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

    /** The type that a text such as {@code DECIMAL(9,2)[]} names; null if it names none, or one that is not supported. */
    public static @Nullable DataType parseType(String sql) {
        return parseType(sql, name -> null);
    }

    /** As {@link #parseType(String)}, with the types that CREATE TYPE has made. */
    public static @Nullable DataType parseType(String sql, Function<String, @Nullable DataType> types) {
        try {
            return Limits.typingJvmErrors(() -> ParsedStatement.parseType(sql, types));
        } catch (SyntaxException | UnsupportedFeatureException noType) {
            return null;
        }
    }

    /** The statement with the types that it names, if some are not built in; otherwise this very one. */
    public SqlStatement withTypes(Environment environment) {
        return parsed.namesCreatedType()
                ? new SqlStatement(parsed.withTypes(environment::type), parameterOffsets)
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
        return new SqlStatement(parsed, Map.copyOf(offsets));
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

    /** Whether it binds to a {@link Command.Query} or a {@link Command.Explain}. */
    public boolean returnsRows() {
        return parsed.statement() instanceof Statement.Reading;
    }

    public boolean isExplain() {
        return parsed.statement() instanceof Statement.Explain;
    }

    /** Resolves the statement, with a value for each parameter. */
    public Command bind(Catalog catalog, List<Value> parameters) {
        SqlStatement typed = withTypes(catalog);
        return typed.resolve(
                catalog, parameters, builder -> new StatementBinder(catalog, builder).bind(typed.parsed.statement()));
    }

    /** Resolves a relation that contains {@link #asRelation}, with errors that point into this statement's text. */
    public LogicalPlan bindQuery(Environment environment, Relation query, List<Value> parameters) {
        return resolve(environment, parameters, builder -> builder.build(query));
    }

    private <T> T resolve(Environment environment, List<Value> parameters, Function<PlanBuilder, T> binding) {
        if (parameters.size() != parameterCount()) {
            throw new BindingException("The statement has " + parameterCount() + " parameters, but " + parameters.size()
                    + " values were given");
        } else if (parsed.statement() instanceof Statement.CreateAs create && create.view() && !parameters.isEmpty()) {
            throw new BindingException("A view cannot have parameters");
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
