package io.firepanda.internal.cli;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.name.Keywords;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers tables, the columns of those that an entry names, and keywords where no name fits. */
record Completion(Supplier<List<CatalogEntry.Tabular>> tables) implements Completer {
    private static final Pattern BEFORE_A_TABLE =
            Pattern.compile("(?i)\\b(from|join|into|table|view|describe|summarize|copy)\\s+$");

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        for (String word : words(line.line(), line.cursor() - line.wordCursor(), line.word())) {
            // Not followed by a space, since a dot, a comma or a semicolon is as likely.
            candidates.add(new Candidate(word, word, null, null, null, null, false));
        }
    }

    /** What the letters typed at {@code start} may become. */
    List<String> words(String entry, int start, String typed) {
        if (DotCommand.isOne(entry)) {
            return startingWith(
                    typed, Stream.of(DotCommand.values()).map(DotCommand::word).filter(word -> start == 0));
        }
        String before = entry.substring(0, start);
        List<CatalogEntry.Tabular> all = tables.get();
        Stream<String> tableNames = all.stream().map(table -> table.name().name());
        Stream<String> names = BEFORE_A_TABLE.matcher(before).find()
                ? tableNames
                : Stream.concat(columns(all, entry), before.endsWith(".") ? Stream.empty() : tableNames);
        List<String> found = startingWith(typed, names.map(Identifiers::quoteIfNeeded));
        if (typed.isEmpty() || before.endsWith(".") || !(found.isEmpty() || before.isBlank())) {
            return found;
        }
        boolean isLowerCase = typed.equals(Identifiers.fold(typed));
        return startingWith(
                typed, Keywords.all().stream().map(word -> isLowerCase ? word : word.toUpperCase(Locale.ROOT)));
    }

    /** A select list is typed before its FROM, so while no table is named, all of them count. */
    private static Stream<String> columns(List<CatalogEntry.Tabular> all, String entry) {
        List<CatalogEntry.Tabular> named = all.stream()
                .filter(table -> Pattern.compile(
                                "(?iU)(?<!\\w)" + Pattern.quote(table.name().name()) + "(?!\\w)")
                        .matcher(entry)
                        .find())
                .toList();
        return (named.isEmpty() ? all : named).stream().flatMap(table -> table.definition().schema().names().stream());
    }

    private static List<String> startingWith(String typed, Stream<String> words) {
        String prefix = Identifiers.fold(typed).replace("\"", "");
        return words.filter(word -> Identifiers.fold(word).replace("\"", "").startsWith(prefix))
                .distinct()
                .sorted()
                .toList();
    }
}
