package io.firepanda.internal.plan.build;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Replaces a call of a {@link SqlMacro} by its body, with the call's arguments in place of the parameters. */
final class MacroExpansion {
    /** What a parameter without a type costs, which is more than any implicit cast. */
    private static final long UNTYPED_COST = 1 << 20;

    private static final int CHARACTERS_PER_TOKEN = 4;

    private final Context context;
    private final Scope scope;

    /** An overload, with the argument of each of its parameters by folded name. */
    private record Match(SqlMacro.Overload overload, Map<String, Unbound> arguments) {}

    MacroExpansion(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    /**
     * What a call stands for, or null if it is not of a macro. The parser takes {@code schema.f(x)} for {@code
     * f(schema, x)}.
     */
    @Nullable
    Unbound scalar(Unbound.Call call) {
        List<Unbound> arguments = call.arguments();
        SqlMacro macro = null;
        if (!arguments.isEmpty()
                && arguments.get(0) instanceof Unbound.Name first
                && first.parts().size() <= 2
                && context.environment.isSchema(first.parts())
                && new NameResolver(context, scope).qualified(first).equals(first)) {
            macro = context.environment.macro(Lists.concat(first.parts(), List.of(call.function())), false);
            arguments = macro == null ? arguments : arguments.subList(1, arguments.size());
        }
        macro = macro != null ? macro : find(List.of(call.function()), false);
        if (macro == null) {
            return null;
        }
        Match match = match(macro, arguments);
        Unbound body = context.environment.parseExpression(match.overload.body(), match.arguments);
        if (call.modifiers().equals(Modifiers.NONE)) {
            return body;
        } else if (call.modifiers().over() != null
                && body instanceof Unbound.Call inner
                && inner.modifiers().equals(Modifiers.NONE)) {
            return inner.with(call.modifiers());
        }
        throw new BindingException("The macro " + Identifiers.quote(macro.name())
                + " takes no DISTINCT, FILTER or ORDER BY, and OVER only if it is one call of an aggregate");
    }

    /** The query that a call after FROM stands for, or null if it is not of a macro. */
    @Nullable
    Relation table(Relation.TableCall call) {
        SqlMacro macro = find(Lists.concat(call.qualifier(), List.of(call.function())), true);
        Match match = macro == null ? null : match(macro, call.arguments());
        return match == null ? null : context.environment.parseQuery(match.overload.body(), match.arguments);
    }

    private @Nullable SqlMacro find(List<String> name, boolean isTable) {
        SqlMacro own = name.size() == 1 && !context.home.isEmpty()
                ? context.environment.macro(Lists.concat(context.home, name), isTable)
                : null;
        return own != null ? own : context.environment.macro(name, isTable);
    }

    private Match match(SqlMacro macro, List<Unbound> written) {
        List<Match> fitting = new ArrayList<>();
        for (SqlMacro.Overload overload : macro.overloads()) {
            Map<String, Unbound> arguments = assign(overload.parameters(), written);
            if (arguments != null) {
                fitting.add(new Match(overload, arguments));
            }
        }
        Map<Unbound, Argument> typed = new IdentityHashMap<>();
        long[] costs = fitting.stream().mapToLong(match -> cost(match, typed)).toArray();
        long least = LongStream.of(costs).min().orElse(Long.MAX_VALUE);
        int[] best = IntStream.range(0, costs.length)
                .filter(index -> costs[index] == least && least < Long.MAX_VALUE)
                .toArray();
        if (best.length != 1) {
            throw new BindingException("The arguments fit " + (best.length == 0 ? "none" : "several")
                    + " of the forms of the macro " + Identifiers.quote(macro.name()) + ": "
                    + macro.overloads().stream().map(MacroExpansion::signature).collect(Collectors.joining(", ")));
        }
        return prepared(fitting.get(best[0]));
    }

    /** The written argument of each parameter that has one; null if they do not fit. */
    private static @Nullable Map<String, Unbound> assign(List<SqlMacro.Parameter> parameters, List<Unbound> written) {
        List<String> names = Lists.map(parameters, parameter -> Identifiers.fold(parameter.name()));
        Map<String, Unbound> arguments = new HashMap<>();
        for (int index = 0; index < written.size(); index++) {
            boolean isPositional =
                    index < names.size() && (index == 0 || !(written.get(index - 1) instanceof Unbound.Aliased));
            String name = written.get(index) instanceof Unbound.Aliased named
                    ? Identifiers.fold(named.name())
                    : isPositional ? names.get(index) : null;
            if (name == null
                    || !names.contains(name)
                    || arguments.put(name, written.get(index).unaliased()) != null) {
                return null;
            }
        }
        return IntStream.range(0, names.size())
                        .allMatch(index -> arguments.containsKey(names.get(index))
                                || parameters.get(index).fallback() != null)
                ? arguments
                : null;
    }

    private long cost(Match match, Map<Unbound, Argument> typed) {
        long total = 0;
        for (SqlMacro.Parameter parameter : match.overload.parameters()) {
            Unbound argument = match.arguments.get(Identifiers.fold(parameter.name()));
            if (argument != null) {
                long cost = parameter.type() == null
                        ? UNTYPED_COST
                        : Coercion.implicitCost(
                                typed.computeIfAbsent(
                                        argument,
                                        written -> context.operations.describe(
                                                new ExpressionBinder(context, scope).bind(written))),
                                parameter.type());
                if (cost == Coercion.NONE) {
                    return Long.MAX_VALUE;
                }
                total += cost;
            }
        }
        return total;
    }

    /** The match with its defaults and casts. */
    private Match prepared(Match match) {
        context.spendOnMacro(1 + match.overload.body().length() / CHARACTERS_PER_TOKEN);
        Map<String, Unbound> arguments = new HashMap<>();
        for (SqlMacro.Parameter parameter : match.overload.parameters()) {
            String name = Identifiers.fold(parameter.name());
            Unbound argument = counted(
                    requireNonNull(match.arguments.getOrDefault(name, parameter.fallback())),
                    match.overload.bindsNames());
            arguments.put(
                    name, parameter.type() == null ? argument : new Unbound.Cast(argument, parameter.type(), false));
        }
        return new Match(match.overload, arguments);
    }

    /**
     * An argument may be made of others that it has many times over, so its parts are counted before anything else
     * walks them.
     */
    private Unbound counted(Unbound argument, boolean qualifies) {
        context.spendOnMacro(1);
        return qualifies && argument instanceof Unbound.Name name
                ? new NameResolver(context, scope).qualified(name)
                : argument.map(part -> counted(part, qualifies && !(argument instanceof Unbound.Lambda)));
    }

    private static String signature(SqlMacro.Overload overload) {
        return overload.parameters().stream()
                .map(parameter -> parameter.name()
                        + (parameter.type() == null ? "" : " " + parameter.type())
                        + (parameter.fallback() == null ? "" : " := " + SqlText.of(parameter.fallback())))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
