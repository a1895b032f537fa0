package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function's signatures, written as lines such as {@code VARCHAR, BIGINT, BIGINT? -> VARCHAR}. A call takes the line
 * that its arguments convert to most cheaply.
 *
 * <table>
 *   <caption>Patterns besides the names of types</caption>
 *   <tr><td>{@code ANY}, {@code STRUCT}, {@code DECIMAL}<td>any such type, kept as it is
 *   <tr><td>{@code T}<td>the common type of all that stand for it
 *   <tr><td>{@code x[]}, {@code x?}, {@code x...}<td>a list of, an optional, any number of
 *   <tr><td>{@code #1}<td>as a result, the type of the first parameter
 *   <tr><td>{@code $}<td>each in turn of the types given to {@link #each}
 * </table>
 */
final class Overloads implements Typing {
    static final String INTEGERS = "TINYINT SMALLINT INTEGER BIGINT HUGEINT";
    static final String UNSIGNED = "UTINYINT USMALLINT UINTEGER UBIGINT";
    static final String ALL_INTEGERS = INTEGERS + " " + UNSIGNED;
    static final String FLOATS = "FLOAT DOUBLE";
    static final String SIGNED_NUMBERS = INTEGERS + " " + FLOATS + " DECIMAL";
    static final String NUMBERS = ALL_INTEGERS + " " + FLOATS + " DECIMAL";

    /** Finishes a signature that a line cannot state in full. */
    @FunctionalInterface
    interface Refinement {
        @Nullable
        Signature apply(Signature signature, List<Argument> arguments);
    }

    private final List<String> lines;
    private final Refinement refinement;
    private final boolean isStrict;

    /** Parsed at the first call, as a program uses few of the functions. */
    private volatile @Nullable List<Overload> parsed;

    private Overloads(List<String> lines, Refinement refinement, boolean isStrict) {
        this.lines = lines;
        this.refinement = refinement;
        this.isStrict = isStrict;
    }

    static Overloads of(String... lines) {
        return new Overloads(List.of(lines), (signature, arguments) -> signature, false);
    }

    static Overloads each(String types, String... lines) {
        return of().orEach(types, lines);
    }

    Overloads or(String... more) {
        List<String> all = new ArrayList<>(lines);
        all.addAll(List.of(more));
        return new Overloads(all, refinement, isStrict);
    }

    Overloads orEach(String types, String... templates) {
        List<String> more = new ArrayList<>();
        for (String type : types.split(" ")) {
            for (String template : templates) {
                more.add(template.replace("$", type));
            }
        }
        return or(more.toArray(new String[0]));
    }

    Overloads refine(Refinement step) {
        return new Overloads(lines, step, isStrict);
    }

    /** For a strict function: a NULL argument leaves a generic result without a type, and skips the refinement. */
    Overloads strict() {
        return new Overloads(lines, refinement, true);
    }

    List<Overload> overloads() {
        List<Overload> overloads = parsed;
        if (overloads == null) {
            overloads = lines.stream().map(Overload::parse).toList();
            parsed = overloads;
        }
        return overloads;
    }

    @Override
    public @Nullable Signature resolve(List<Argument> arguments) {
        Overload best = cheapest(arguments);
        if (best == null) {
            return null;
        }
        if (isStrict
                && best.hasGenericResult()
                && arguments.stream().anyMatch(argument -> argument.type().equals(DataType.NULL))) {
            return new Signature(Argument.types(arguments), DataType.NULL);
        }
        Signature signature = best.bind(arguments);
        return signature == null
                ? null
                : refinement.apply(
                        signature,
                        IntStream.range(0, arguments.size())
                                .mapToObj(index -> arguments.get(index).passedAs(signature.parameter(index)))
                                .toList());
    }

    private @Nullable Overload cheapest(List<Argument> arguments) {
        List<Overload> best = new ArrayList<>();
        int least = Integer.MAX_VALUE;
        for (Overload overload : overloads()) {
            int cost = overload.cost(arguments);
            if (cost != Coercion.NONE && cost <= least) {
                if (cost < least) {
                    best.clear();
                }
                least = cost;
                best.add(overload);
            }
        }
        if (best.size() > 1) {
            throw new BindingException("The arguments " + Argument.types(arguments) + " fit "
                    + best.get(0).parameters() + " and " + best.get(1).parameters()
                    + " equally well. Add a cast to choose.");
        }
        return best.isEmpty() ? null : best.get(0);
    }
}
