package io.firepanda.internal.cli;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Version;
import java.io.Console;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive loop: line editing with history and completion, and Ctrl-C that stops a query and not the shell. */
final class Prompt {
    private final Shell shell;
    private final LineReader reader;

    Prompt(Shell shell, Terminal terminal, Path history) {
        this.shell = shell;
        this.reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("firepanda")
                .parser(new SqlLines())
                .completer(new Completion(shell::tables))
                .variable(LineReader.HISTORY_FILE, history)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "       ... ")
                // In SQL, ! and \ are no business of the editor's.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> shell.cancel());
    }

    /** Prompts on the process's own terminal. */
    static void runOnTerminal(Shell shell) throws IOException {
        String history = System.getenv("FIREPANDA_HISTORY");
        try (Terminal terminal = TerminalBuilder.builder()
                .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
                .encoding(StandardCharsets.UTF_8)
                .ffm(false)
                .dumb(true)
                .build()) {
            shell.err()
                    .println("firepanda " + Version.text()
                            + ". End a statement with a semicolon. Enter .help for more.");
            new Prompt(
                            shell,
                            terminal,
                            history == null
                                    ? Path.of(System.getProperty("user.home"), ".firepanda_history")
                                    : Path.of(history))
                    .run();
        }
    }

    /** JDK 22 to 24 give a console even for a pipe, and have a method that tells. */
    static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }

    /** Runs entries until the input ends. */
    void run() {
        while (true) {
            try {
                String entry = reader.readLine("firepanda> ");
                if (!DotCommand.isOne(entry)) {
                    shell.run(entry);
                } else if (!DotCommand.run(entry, shell)) {
                    return;
                }
            } catch (UserInterruptException entryDropped) {
                continue;
            } catch (EndOfFileException e) {
                return;
            } catch (FirepandaException e) {
                shell.err().println(Shell.describe(e));
            } catch (RuntimeException fault) {
                // Ending the shell would lose the user's tables.
                fault.printStackTrace(shell.err());
                shell.err().flush();
            }
        }
    }
}
