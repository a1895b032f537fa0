package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/**
 * Chooses columns by name, pattern or type, always in the frame's order. Choosing none is no error, but for a name that the
 * frame lacks.
 *
 * <pre>{@code
 * frame.withColumns(ColumnSelector.ofType(DataType.VARCHAR), text -> text.str().trim())
 * }</pre>
 */
public final class ColumnSelector {
    private final Predicate<Field> test;
    private final List<String> required;

    private ColumnSelector(Predicate<Field> test, List<String> required) {
        this.test = test;
        this.required = required;
    }

    /** Every column. */
    public static ColumnSelector all() {
        return where(field -> true);
    }

    /** The columns of these names, in any letter case. */
    public static ColumnSelector named(String... names) {
        List<String> wanted = List.of(names);
        return new ColumnSelector(field -> wanted.stream().anyMatch(field.name()::equalsIgnoreCase), wanted);
    }

    /** The columns in whose name a {@link Pattern} is found, as by SQL's COLUMNS. Anchor it to match a whole name. */
    public static ColumnSelector matching(String regex) {
        try {
            Predicate<String> pattern = Pattern.compile(regex).asPredicate();
            return where(field -> pattern.test(field.name()));
        } catch (PatternSyntaxException e) {
            throw new BindingException("The pattern '" + regex + "' is not valid: " + e.getDescription(), e);
        }
    }

    /** The columns whose names start with some text, in any letter case. */
    public static ColumnSelector startsWith(String prefix) {
        return where(field -> Identifiers.fold(field.name()).startsWith(Identifiers.fold(prefix)));
    }

    /** The columns whose names end with some text, in any letter case. */
    public static ColumnSelector endsWith(String suffix) {
        return where(field -> Identifiers.fold(field.name()).endsWith(Identifiers.fold(suffix)));
    }

    /** The columns of exactly these types. */
    public static ColumnSelector ofType(DataType... types) {
        List<DataType> wanted = List.of(types);
        return where(field -> wanted.contains(field.type()));
    }

    /** The columns of these families of types, such as every DECIMAL. */
    public static ColumnSelector ofKind(DataType.Kind... kinds) {
        List<DataType.Kind> wanted = List.of(kinds);
        return where(field -> wanted.contains(field.type().kind()));
    }

    /** The integer, floating-point and decimal columns. */
    public static ColumnSelector numeric() {
        return where(field -> field.type().isNumeric());
    }

    /** The columns that pass a test. */
    public static ColumnSelector where(Predicate<Field> test) {
        return new ColumnSelector(test, List.of());
    }

    /** The columns that both choose. */
    public ColumnSelector and(ColumnSelector other) {
        return new ColumnSelector(test.and(other.test), Lists.concat(required, other.required));
    }

    /** The columns that either chooses. */
    public ColumnSelector or(ColumnSelector other) {
        return new ColumnSelector(test.or(other.test), Lists.concat(required, other.required));
    }

    /** The other columns. */
    public ColumnSelector not() {
        return new ColumnSelector(test.negate(), required);
    }

    /** These columns, without the named ones. */
    public ColumnSelector except(String... names) {
        return and(named(names).not());
    }

    /** The names of the chosen columns, for the verbs that take names. */
    public List<String> names(Schema schema) {
        List<String> names = ColumnNames.unique(schema.names());
        Schema unique = new Schema(IntStream.range(0, names.size())
                .mapToObj(
                        index -> new Field(names.get(index), schema.field(index).type()))
                .toList());
        required.forEach(name -> Row.indexOf(unique, name));
        return unique.fields().stream().filter(test).map(Field::name).toList();
    }

    /** An expression for each chosen column, under that column's name and a suffix. */
    Expr[] map(Schema schema, UnaryOperator<Expr> each, String suffix) {
        return names(schema).stream()
                .map(name -> each.apply(Exprs.col(name)).as(name + suffix))
                .toArray(Expr[]::new);
    }
}
