package io.firepanda.internal.cli;

import io.firepanda.errors.SyntaxException;
import io.firepanda.internal.core.name.Identifiers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** What the prompt takes besides SQL. */
enum DotCommand {
    FORMAT("table|csv|json|markdown", "Sets how results are printed"),
    HELP("", "Shows this"),
    ONCE("FILE", "Writes the next result to a file"),
    QUIT("", "Ends the shell, as Ctrl-D does"),
    TABLES("", "Lists the tables and views"),
    TIMER("on|off", "Prints each statement's time, or stops");

    private final String argument;
    private final String effect;

    DotCommand(String argument, String effect) {
        this.argument = argument;
        this.effect = effect;
    }

    String word() {
        return "." + Identifiers.fold(name());
    }

    static boolean isOne(String entry) {
        return entry.stripLeading().startsWith(".");
    }

    /** Carries out an entry, and says whether the shell goes on. */
    static boolean run(String entry, Shell shell) {
        String[] words = entry.strip().replaceFirst(";$", "").split("\\s+", 2);
        String given = words.length > 1 ? words[1] : "";
        DotCommand command = Stream.of(values())
                .filter(known -> known.word().equalsIgnoreCase(words[0]))
                .findFirst()
                .orElseThrow(
                        () -> new SyntaxException("There is no command " + words[0] + ". Enter .help for a list."));
        if (!given.matches(command == ONCE ? "[^\\x00]+" : "(?i)" + command.argument)) {
            throw new SyntaxException(("Usage: " + command.word() + " " + command.argument).strip());
        }
        switch (command) {
            case FORMAT -> shell.setFormat(Format.valueOf(given.toUpperCase(Locale.ROOT)));
            case HELP -> help(shell.err());
            case ONCE -> shell.sendNextResultTo(Path.of(given));
            case TABLES -> shell.run("SHOW TABLES");
            case TIMER -> shell.setTimed(given.equalsIgnoreCase("on"));
            case QUIT -> {
                return false;
            }
        }
        return true;
    }

    private static void help(PrintWriter err) {
        for (DotCommand command : values()) {
            err.printf("%-34s%s%n", command.word() + " " + command.argument, command.effect);
        }
        err.println("Tab completes tables, columns and keywords. Up and Ctrl-R recall statements. Ctrl-C cancels.");
    }
}
