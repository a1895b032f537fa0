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
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The entry point of {@code bin/firepanda}. */
@Command(
        name = "firepanda",
        description = "Runs SQL from an argument, a file or standard input, or prompts for it on a terminal.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  firepanda -c \"SUMMARIZE FROM 'sales.csv'\"",
            "  firepanda --format csv -f report.sql > report.csv",
            "  firepanda -c \"EXPLAIN (ANALYZE, FORMAT html) FROM 'sales.csv'\" > plan.html"
        },
        mixinStandardHelpOptions = true,
        subcommands = {TpchCommand.class, BisectCommand.class})
public final class Main implements Callable<Integer> {
    private final InputStream in;
    private final OutputStream out;
    private final ProgressBar progress;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @ArgGroup(multiplicity = "0..*")
    private List<Script> scripts = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), csv, json, list or markdown.")
    private Format format = Format.TABLE;

    @Option(names = "-noheader", description = "Leaves the names of columns out of csv and list.")
    private boolean hasNoHeader;

    @Option(names = "-version", description = "The same as --version.")
    private boolean printsVersion;

    @Option(names = "-csv", description = "The same as --format csv.")
    void useCsv(boolean isGiven) {
        format = isGiven ? Format.CSV : format;
    }

    @Option(names = "-json", description = "The same as --format json.")
    void useJson(boolean isGiven) {
        format = isGiven ? Format.JSON : format;
    }

    @Option(names = "-list", description = "The same as --format list.")
    void useList(boolean isGiven) {
        format = isGiven ? Format.LIST : format;
    }

    @Option(names = "-markdown", description = "The same as --format markdown.")
    void useMarkdown(boolean isGiven) {
        format = isGiven ? Format.MARKDOWN : format;
    }

    @Option(names = "--timer", description = "Prints each statement's time, as the prompt does by default.")
    private boolean timer;

    private Main(InputStream in, OutputStream out, ProgressBar progress) {
        this.in = in;
        this.out = out;
        this.progress = progress;
    }

    ProgressBar progress() {
        return progress;
    }

    public static void main(String[] arguments) {
        System.exit(run(arguments, System.in, System.out, System.err));
    }

    /** Runs the shell, and gives its exit status. */
    static int run(String[] arguments, InputStream in, OutputStream out, OutputStream err) {
        PrintWriter messages = new PrintWriter(new OutputStreamWriter(err, StandardCharsets.UTF_8), true);
        ProgressBar progress =
                new ProgressBar(messages, () -> err == System.err && ProgressBar.isStandardErrorATerminal());
        CommandLine line = new CommandLine(new Main(in, out, progress))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)))
                .setErr(messages)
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
        if (printsVersion) {
            spec.commandLine().printVersionHelp(spec.commandLine().getOut());
            return 0;
        }
        try (StandardStreams streams = new StandardStreams(in, out);
                Firepanda instance = Firepanda.builder().networkAccess(true).open()) {
            Shell shell = new Shell(instance, spec.commandLine().getOut(), progress);
            shell.offer(streams);
            shell.setHeader(!hasNoHeader);
            shell.setFormat(format);
            shell.setTimed(timer);
            if (!scripts.isEmpty()) {
                for (Script script : scripts) {
                    if (!shell.runScript(script.text())) {
                        break;
                    }
                }
            } else if (in == System.in && Prompt.isTerminal()) {
                shell.setTimed(true);
                Prompt.runOnTerminal(shell);
            } else {
                shell.runScript(Script.decode(in.readAllBytes(), "standard input"));
            }
        }
        return 0;
    }
}
