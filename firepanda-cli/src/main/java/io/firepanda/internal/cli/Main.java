package io.firepanda.internal.cli;

import io.firepanda.Firepanda;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code bin/firepanda}. */
@Command(
        name = "firepanda",
        description = "Runs SQL from an argument, a file or standard input.",
        mixinStandardHelpOptions = true,
        subcommands = {TpchCommand.class, BisectCommand.class})
public final class Main implements Callable<Integer> {
    private final InputStream in;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @ArgGroup
    private @Nullable Script script;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv, json or markdown.")
    private Format format = Format.TABLE;

    private Main(InputStream in) {
        this.in = in;
    }

    public static void main(String[] arguments) {
        System.exit(run(arguments, System.in, System.out, System.err));
    }

    /** Runs the shell, and gives its exit status. */
    static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
        CommandLine line = new CommandLine(new Main(in))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)))
                .setErr(new PrintWriter(new OutputStreamWriter(err, StandardCharsets.UTF_8), true))
                .setExecutionExceptionHandler((error, failed, parsed) -> {
                    if (!(error instanceof FirepandaException known)) {
                        throw error;
                    }
                    failed.getOut().flush();
                    failed.getErr().println(Shell.describe(known));
                    return 1;
                });
        line.getCommandSpec().version("firepanda " + Version.text());
        int status = line.execute(arguments);
        line.getOut().flush();
        return status;
    }

    @Override
    public Integer call() throws IOException {
        try (Firepanda instance = Firepanda.open()) {
            Shell shell = new Shell(
                    instance,
                    format,
                    spec.commandLine().getOut(),
                    spec.commandLine().getErr());
            if (script != null) {
                shell.run(script.text());
            } else if (Shell.isTerminal()) {
                shell.interact(in);
            } else {
                shell.run(Script.decode(in.readAllBytes(), "standard input"));
            }
        }
        return 0;
    }
}
