package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers the parameters of one statement. They are all positional ({@code ?}, {@code $1}) or all named. */
final class Parameters {
    private static final int MAX_DIGITS = 5;

    private final Tokens tokens;
    private final Map<String, Integer> named = new LinkedHashMap<>();
    private int positional;

    Parameters(Tokens tokens) {
        this.tokens = tokens;
    }

    Unbound add(Token token) {
        String name = token.text();
        int index;
        if (name.isEmpty()) {
            index = positional++;
        } else if (Character.isDigit(name.charAt(0))) {
            index = name.length() > MAX_DIGITS ? -1 : Integer.parseInt(name) - 1;
            if (index < 0) {
                throw tokens.error("A parameter's number must be from 1 to " + "9".repeat(MAX_DIGITS), token);
            }
            positional = Math.max(positional, index + 1);
        } else {
            named.putIfAbsent(name, named.size());
            index = named.get(name);
        }
        if (positional > 0 && !named.isEmpty()) {
            throw tokens.error("A statement may not mix named and positional parameters", token);
        }
        return new Unbound.Parameter(index);
    }

    List<String> names() {
        return named.isEmpty()
                ? IntStream.rangeClosed(1, positional).mapToObj(String::valueOf).toList()
                : List.copyOf(named.keySet());
    }
}
