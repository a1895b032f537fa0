package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Expands {@code *} and {@code COLUMNS(...)} into the columns that they stand for, before anything is bound. */
final class Stars {
    private static final Set<String> NAME_FILTERS = Set.of("like", "ilike", "glob", "regexp_full_match");
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(\\d)");

    /** A chosen column, with the groups that a pattern captured in its name. Group 0 is the name. */
    private record Choice(Unbound expression, List<String> groups) {
        String name() {
            return groups.get(0);
        }

        Unbound item() {
            return expression instanceof Unbound.Name column && column.last().equals(name())
                    ? expression
                    : new Unbound.Aliased(expression, name());
        }
    }

    private final Context context;
    private final Namespace names;
    private final ExpressionBinder binder;

    Stars(Context context, Scope scope) {
        this.context = context;
        this.names = scope.block().names;
        this.binder = new ExpressionBinder(context, scope);
    }

    List<Unbound> expandAll(List<Unbound> items) {
        List<Unbound> expanded = new ArrayList<>();
        for (Unbound item : items) {
            expanded.addAll(expand(item));
            Limits.checkFields(expanded.size());
        }
        return expanded;
    }

    /** An item, which may be a star or a star filtered by a pattern. */
    List<Unbound> expand(Unbound item) {
        Unbound expression = item.unaliased();
        Unbound positive = expression instanceof Unbound.Not not ? not.input() : expression;
        if (expression instanceof Unbound.Star star) {
            return context.within(star, () -> choices(star)).stream()
                    .map(choice -> named(item, choice.expression(), choice))
                    .toList();
        } else if (positive instanceof Unbound.Call call
                && NAME_FILTERS.contains(call.function())
                && !call.arguments().isEmpty()
                && call.arguments().get(0) instanceof Unbound.Star star) {
            List<Choice> kept = choices(star).stream()
                    .filter(choice -> binder.evaluate(replace(expression, star, Unbound.text(choice.name())))
                            .equals(Value.TRUE))
                    .toList();
            return nonEmpty(kept, expression).stream()
                    .map(choice -> named(item, choice.expression(), choice))
                    .toList();
        }
        return expandColumns(item);
    }

    /** An expression, once for each column of the COLUMNS in it. */
    List<Unbound> expandColumns(Unbound item) {
        if (item instanceof Unbound.Name || !item.anyMatch(Unbound.Columns.class::isInstance)) {
            return List.of(item);
        }
        Unbound expression = unpack(item.unaliased());
        Set<Unbound.Columns> found = new HashSet<>();
        expression.anyMatch(part -> part instanceof Unbound.Columns columns && !found.add(columns) && found.size() > 1);
        if (found.isEmpty()) {
            return List.of(
                    item instanceof Unbound.Aliased aliased
                            ? new Unbound.Aliased(expression, aliased.name())
                            : expression);
        }
        Unbound.Columns columns = found.iterator().next();
        if (found.size() > 1 || columns.unpack()) {
            throw new BindingException(
                    columns.unpack()
                            ? "*COLUMNS can only stand among arguments"
                            : "All the COLUMNS of one expression must be the same");
        }
        return context.within(columns, () -> choices(columns)).stream()
                .map(choice -> named(item, replace(expression, columns, choice.expression()), choice))
                .toList();
    }

    /** Spreads {@code *COLUMNS(...)} and {@code UNPACK(...)} into the argument lists that hold them. */
    private Unbound unpack(Unbound expression) {
        if (expression instanceof Unbound.Call call) {
            return new Unbound.Call(call.function(), spread(call.arguments()), call.modifiers());
        } else if (expression instanceof Unbound.InList in) {
            return new Unbound.InList(unpack(in.input()), spread(in.items()));
        }
        return expression.map(this::unpack);
    }

    private List<Unbound> spread(List<Unbound> arguments) {
        List<Unbound> spread = new ArrayList<>();
        for (Unbound argument : arguments) {
            if (argument instanceof Unbound.Columns columns && columns.unpack()) {
                choices(columns).forEach(choice -> spread.add(choice.item()));
            } else if (argument instanceof Unbound.Call call
                    && call.function().equals("unpack")
                    && call.arguments().size() == 1) {
                spread.addAll(expandColumns(call.arguments().get(0)));
            } else {
                spread.add(unpack(argument));
            }
        }
        return spread;
    }

    private static Unbound replace(Unbound expression, Unbound target, Unbound replacement) {
        return expression.equals(target) ? replacement : expression.map(child -> replace(child, target, replacement));
    }

    /** An expansion takes its column's name, or the item's alias, in which {@code \1} is a captured group. */
    private static Unbound named(Unbound item, Unbound expansion, Choice choice) {
        if (!(item instanceof Unbound.Aliased aliased)) {
            return new Choice(expansion, choice.groups()).item();
        }
        String name = GROUP_REFERENCE.matcher(aliased.name()).replaceAll(reference -> {
            int group = Integer.parseInt(reference.group(1));
            return Matcher.quoteReplacement(
                    group < choice.groups().size() ? choice.groups().get(group) : "");
        });
        return new Unbound.Aliased(expansion, name.isEmpty() ? choice.name() : name);
    }

    private List<Choice> choices(Unbound.Columns columns) {
        if (columns.selector() instanceof Unbound.Star star) {
            return choices(star);
        }
        List<Choice> all = choices(Unbound.Star.ALL);
        Unbound selector = columns.selector() instanceof Unbound.Lambda lambda
                ? Unbound.call("list_filter", Unbound.Star.ALL, lambda)
                : columns.selector();
        Value value = binder.evaluate(starsAsNames(selector));
        if (value.payload() instanceof String pattern) {
            return nonEmpty(matching(all, pattern), columns);
        } else if (!(value.payload() instanceof List<?> wanted)
                || !value.type().equals(DataType.list(DataType.VARCHAR))
                || wanted.stream().anyMatch(Objects::isNull)) {
            throw new BindingException("COLUMNS takes a star, a pattern, a lambda or a list of names");
        } else {
            wanted.forEach(name -> requireMatch(Unbound.name(name.toString()), all));
            return nonEmpty(
                    all.stream()
                            .filter(choice -> wanted.stream()
                                    .anyMatch(name -> choice.name().equalsIgnoreCase(name.toString())))
                            .toList(),
                    columns);
        }
    }

    /** Inside COLUMNS, a star is the list of its columns' names. */
    private Unbound starsAsNames(Unbound expression) {
        return expression instanceof Unbound.Star star
                ? Unbound.call(
                        "list_value",
                        choices(star).stream()
                                .<Unbound>map(choice -> Unbound.text(choice.name()))
                                .toList())
                : expression.map(this::starsAsNames);
    }

    private static List<Choice> matching(List<Choice> all, String regex) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new BindingException("The pattern of COLUMNS is not valid: " + e.getDescription(), e);
        }
        List<Choice> kept = new ArrayList<>();
        for (Choice choice : all) {
            Matcher match = pattern.matcher(choice.name());
            if (match.find()) {
                List<String> groups = IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(group -> Objects.toString(match.group(group), ""))
                        .toList();
                kept.add(new Choice(choice.expression(), PlanArena.concat(choice.groups(), groups)));
            }
        }
        return kept;
    }

    private static List<Choice> nonEmpty(List<Choice> choices, Unbound written) {
        if (choices.isEmpty()) {
            throw new BindingException("No column matches " + SqlText.of(written));
        }
        return choices;
    }

    private List<Choice> choices(Unbound.Star star) {
        List<Choice> all = source(star.qualifier());
        List<Unbound.Name> replaced = star.replace().stream()
                .map(replacement -> Unbound.name(replacement.name()))
                .toList();
        List<Unbound.Name> renamed = star.rename().stream()
                .map(rename -> (Unbound.Name) rename.input())
                .toList();
        Set<String> mentioned = new HashSet<>();
        for (Unbound.Name name : PlanArena.concat(PlanArena.concat(star.exclude(), replaced), renamed)) {
            if (!mentioned.add(Identifiers.fold(SqlText.of(name)))) {
                throw new BindingException(
                        "The column " + SqlText.of(name) + " is named twice in EXCLUDE, REPLACE and RENAME");
            }
        }
        if (star.qualifier().isEmpty() && star.exclude().stream().anyMatch(this::isSideOfUsing)) {
            throw new UnsupportedFeatureException("EXCLUDE of one side's column of a USING join is not supported");
        }
        PlanArena.concat(star.exclude(), replaced).forEach(name -> requireMatch(name, all));
        List<Choice> chosen = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        for (Choice choice : all) {
            int replacement = indexOfMatch(replaced, choice);
            int rename = indexOfMatch(renamed, choice);
            if (indexOfMatch(star.exclude(), choice) < 0 && (replacement < 0 || used.add(replacement))) {
                String name = rename >= 0
                        ? star.rename().get(rename).name()
                        : replacement >= 0 ? star.replace().get(replacement).name() : choice.name();
                chosen.add(new Choice(
                        replacement < 0
                                ? choice.expression()
                                : star.replace().get(replacement).input(),
                        List.of(name)));
            }
        }
        return chosen;
    }

    private boolean isSideOfUsing(Unbound.Name name) {
        Namespace.Entry column =
                name.parts().size() == 2 ? names.find(name.parts().get(0), name.last()) : null;
        return column != null && column.reach() == Namespace.Reach.QUALIFIED;
    }

    private List<Choice> source(List<String> qualifier) {
        int last = qualifier.size() - 1;
        List<Namespace.Entry> entries = last < 0
                ? names.star()
                : last == 0 || Schemas.isBuiltIn(qualifier.subList(0, last))
                        ? names.columnsOf(qualifier.get(last))
                        : List.of();
        if (!entries.isEmpty()) {
            return entries.stream()
                    .map(entry -> new Choice(Unbound.name(entry.table(), entry.name()), List.of(entry.name())))
                    .toList();
        } else if (last < 0) {
            throw new BindingException("A star needs a FROM clause");
        }
        DataType type =
                context.exprs.type(binder.bind(new Unbound.Name(qualifier)).id());
        if (type.kind() != DataType.Kind.STRUCT) {
            throw new BindingException(String.join(".", qualifier) + " is neither a table nor a struct");
        }
        return type.fields().stream()
                .map(field -> new Choice(
                        new Unbound.Name(PlanArena.concat(qualifier, List.of(field.name()))), List.of(field.name())))
                .toList();
    }

    private static int indexOfMatch(List<Unbound.Name> candidates, Choice choice) {
        return IntStream.range(0, candidates.size())
                .filter(index -> matches(candidates.get(index), choice))
                .findFirst()
                .orElse(-1);
    }

    private static boolean matches(Unbound.Name name, Choice choice) {
        List<String> parts = name.parts();
        return name.last().equalsIgnoreCase(choice.name())
                && (parts.size() == 1
                        || parts.get(parts.size() - 2)
                                .equalsIgnoreCase(((Unbound.Name) choice.expression())
                                        .parts()
                                        .get(0)));
    }

    private static void requireMatch(Unbound.Name name, List<Choice> all) {
        if (all.stream().noneMatch(choice -> matches(name, choice))) {
            throw new BindingException(
                    "There is no column named " + Identifiers.quote(String.join(".", name.parts())) + "."
                            + Identifiers.suggestion(
                                    name.last(), all.stream().map(Choice::name).toList()));
        }
    }
}
