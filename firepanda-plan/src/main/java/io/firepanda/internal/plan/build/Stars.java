package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.guard.Limits;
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
    private static final Set<String> NAME_FILTERS =
            Set.of("like", "ilike", "glob", "regexp_full_match", "regexp_matches");
    private static final Pattern GROUP_REFERENCE = Pattern.compile("\\\\(\\d)");

    /** An escape, which is skipped; the start of a named group; or a named class, perhaps negated. */
    private static final Pattern RE2_SYNTAX = Pattern.compile("\\\\.|\\(\\?P<\\w+>|\\[:(\\^?)([a-z]+):]");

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
    private final StarColumns starColumns;
    private final ExpressionBinder binder;

    Stars(Context context, Scope scope) {
        this.context = context;
        this.binder = new ExpressionBinder(context, scope);
        this.starColumns = new StarColumns(context, scope.block().names, binder);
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
            if (!star.rename().isEmpty() || !star.replace().isEmpty()) {
                throw new BindingException(
                        "A star with REPLACE or RENAME cannot be filtered by a pattern. Filter it in a subquery.");
            }
            List<Choice> kept = isShortForColumns(expression, star)
                            && binder.evaluate(call.arguments().get(1)).payload() instanceof String pattern
                    ? matching(choices(star), pattern)
                    : choices(star).stream()
                            .filter(choice -> binder.evaluate(replace(expression, star, Unbound.text(choice.name())))
                                    .equals(Value.TRUE))
                            .toList();
            return nonEmpty(kept, expression).stream()
                    .map(choice -> named(item, choice.expression(), choice))
                    .toList();
        }
        return expandColumns(item);
    }

    /** DuckDB reads a plain {@code * SIMILAR TO 'x'} as {@code COLUMNS('x')}, which searches and captures groups. */
    private static boolean isShortForColumns(Unbound filter, Unbound.Star star) {
        return filter instanceof Unbound.Call call
                && call.function().equals("regexp_full_match")
                && call.arguments().size() == 2
                && star.exclude().isEmpty();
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
            List<String> names = all.stream().map(Choice::name).toList();
            for (Object name : wanted) {
                if (names.stream().noneMatch(name.toString()::equalsIgnoreCase)) {
                    throw StarColumns.missing(Unbound.name(name.toString()), names);
                }
            }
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
            pattern = Pattern.compile(inJavaSyntax(regex));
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
                kept.add(new Choice(choice.expression(), Lists.concat(choice.groups(), groups)));
            }
        }
        return kept;
    }

    /** Rewrites what only RE2 has: {@code (?P<name>x)}, and classes such as {@code [[:upper:]]}. */
    private static String inJavaSyntax(String regex) {
        return RE2_SYNTAX.matcher(regex).replaceAll(found -> {
            String name = found.group(2);
            if (name == null) {
                return found.group().startsWith("(") ? "(" : "$0";
            }
            String property = switch (name) {
                case "word" -> "w";
                case "ascii" -> "p{ASCII}";
                case "xdigit" -> "p{XDigit}";
                default -> "p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
            };
            return "[" + found.group(1) + "\\\\" + property + "]";
        });
    }

    private static List<Choice> nonEmpty(List<Choice> choices, Unbound written) {
        if (choices.isEmpty()) {
            throw new BindingException("No column matches " + SqlText.of(written));
        }
        return choices;
    }

    private List<Choice> choices(Unbound.Star star) {
        return starColumns.of(star).stream()
                .map(column -> new Choice(column.input(), List.of(column.name())))
                .toList();
    }
}
