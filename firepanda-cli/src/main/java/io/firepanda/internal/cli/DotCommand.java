package io.firepanda.internal.cli;

import io.firepanda.errors.SyntaxException;
import io.firepanda.internal.core.name.Identifiers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** What the prompt and scripts take besides SQL. */
enum DotCommand {
    EXIT("", "The same as .quit"),
    FORMAT("table|csv|json|list|markdown", "Sets how results are printed"),
    HEADERS("on|off", "Prints the names of columns in csv and list, or stops"),
    HELP("", "Shows this"),
    MODE("table|csv|json|list|markdown|box|duckbox", "The same as .format. The boxes are tables"),
    ONCE("FILE", "Writes the next result to a file"),
    OUTPUT("[FILE]", "Writes results to a file, or without one to standard output"),
    QUIT("", "Ends the shell, as Ctrl-D does"),
    READ("FILE", "Runs a script"),
    SCHEMA("[PATTERN]", "Shows the CREATE statements of tables and views"),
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
        String given = words.length > 1 ? words[1].replaceFirst("^(['\"])(.*)\\1$", "$2") : "";
        DotCommand command = Stream.of(values())
                .filter(known -> known.word().equalsIgnoreCase(words[0]))
                .findFirst()
                .orElseThrow(
                        () -> new SyntaxException("There is no command " + words[0] + ". Enter .help for a list."));
        if (!given.matches(
                command.argument.equals("FILE")
                        ? "[^\\x00]+"
                        : command.argument.startsWith("[") ? "[^\\x00]*" : "(?i)" + command.argument)) {
            throw new SyntaxException(("Usage: " + command.word() + " " + command.argument).strip());
        }
        switch (command) {
            case FORMAT, MODE ->
                shell.setFormat(Format.valueOf(given.toUpperCase(Locale.ROOT).replaceFirst(".*BOX", "TABLE")));
            case HEADERS -> shell.setHeader(given.equalsIgnoreCase("on"));
            case OUTPUT -> shell.sendResultsTo(given.isEmpty() || given.equals("stdout") ? null : Path.of(given));
            case SCHEMA -> shell.printSchema(given.isEmpty() ? "%" : given);
            case READ -> {
                return shell.runScript(Script.read(Path.of(given)));
            }
            case HELP -> help(shell.err());
            case ONCE -> shell.sendNextResultTo(Path.of(given));
            case TABLES -> shell.run("SHOW TABLES");
            case TIMER -> shell.setTimed(given.equalsIgnoreCase("on"));
            case QUIT, EXIT -> {
                return false;
            }
        }
        return true;
    }

    private static void help(PrintWriter err) {
        for (DotCommand command : values()) {
            err.printf("%-48s%s%n", command.word() + " " + command.argument, command.effect);
        }
        err.println("Tab completes tables, columns and keywords. Up and Ctrl-R recall statements. Ctrl-C cancels.");
    }
}
