package io.firepanda.internal.cli;

import static java.util.Objects.requireNonNull;

import io.firepanda.Firepanda;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.lex.Lexer;
import io.firepanda.internal.storage.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints what they give. */
final class Shell {
    private static final int MAX_SCRIPT_DEPTH = 32;

    private final Session session;
    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressBar progress;
    private Format format = Format.TABLE;
    private boolean isTimed;
    private boolean hasHeader = true;
    private int scriptDepth;
    private Runnable afterStatement = () -> {};
    private @Nullable Path resultFile;
    private @Nullable Path nextResultFile;
    private volatile @Nullable QueryContext running;
    private volatile boolean isCancelled;

    Shell(Firepanda instance, PrintWriter out, ProgressBar progress) {
        this.session = Internals.session(instance);
        this.out = out;
        this.err = progress.err();
        this.progress = progress;
    }

    void setFormat(Format format) {
        this.format = format;
    }

    void setTimed(boolean isTimed) {
        this.isTimed = isTimed;
    }

    void sendNextResultTo(Path file) {
        nextResultFile = file;
    }

    void offer(StandardStreams streams) {
        session.redirectFiles(streams::redirect);
        afterStatement = streams::flush;
    }

    void setHeader(boolean hasHeader) {
        this.hasHeader = hasHeader;
    }

    /** Sends results to a new file, or with null to standard output again. */
    void sendResultsTo(@Nullable Path file) {
        if (file != null) {
            writeTo(file, writer -> {}, StandardOpenOption.TRUNCATE_EXISTING);
        }
        resultFile = file;
    }

    List<CatalogEntry.Tabular> tables() {
        return session.call(operation -> operation.catalog().entries().all(CatalogEntry.Tabular.class));
    }

    /** Prints the statements that would create the entries whose names are like a pattern. */
    void printSchema(String pattern) {
        SqlStatement query = SqlStatement.parse(
                        "SELECT sql FROM sqlite_master WHERE tbl_name ILIKE ? AND sql IS NOT NULL")
                .get(0);
        try (HeldTable rows = session.call(operation -> new HeldTable(
                session,
                requireNonNull(operation
                        .execute(query, List.of(Value.varchar(pattern)))
                        .rows())))) {
            deliver(target -> rows.batches()
                    .forEach(batch ->
                            IntStream.range(0, batch[0].size()).forEach(row -> target.println(batch[0].get(row)))));
        }
    }

    /** Runs SQL and dot-commands in turn, up to the first that fails, and says whether the shell goes on. */
    boolean runScript(String text) {
        if (scriptDepth == MAX_SCRIPT_DEPTH) {
            throw new LimitExceededException("Scripts read each other more than " + MAX_SCRIPT_DEPTH + " deep");
        }
        scriptDepth++;
        try {
            StringBuilder sql = new StringBuilder();
            for (String line : text.split("(?<=\\n)", -1)) {
                if (!DotCommand.isOne(line) || Lexer.needsMore(sql.toString())) {
                    sql.append(line);
                    continue;
                }
                run(sql.toString());
                sql.setLength(0);
                if (!DotCommand.run(line, this)) {
                    return false;
                }
            }
            run(sql.toString());
            return true;
        } finally {
            scriptDepth--;
        }
    }

    PrintWriter err() {
        return err;
    }

    /** Runs statements in turn, up to the first that fails. */
    void run(String sql) {
        isCancelled = false;
        for (SqlStatement statement : SqlStatement.parse(sql)) {
            try (Operation operation = session.begin()) {
                running = operation.context();
                checkCancelled();
                run(statement, operation);
            }
        }
    }

    /** Stops the statements that are running, or the printing of a result. Any thread may call this. */
    void cancel() {
        isCancelled = true;
        QueryContext context = running;
        if (context != null) {
            context.cancel("The query was cancelled");
        }
    }

    private void checkCancelled() {
        if (isCancelled) {
            throw new CancelledException("The query was cancelled");
        }
    }

    private void run(SqlStatement statement, Operation operation) {
        long start = System.nanoTime();
        Table rows = progress.during(operation.context()::progress, () -> operation.execute(statement, List.of()))
                .rows();
        double millis = (System.nanoTime() - start) / 1e6;
        operation.context().warnings().forEach(warning -> err.println("Warning: " + warning));
        if (rows != null) {
            try (HeldTable result = new HeldTable(session, rows)) {
                deliver(target -> print(statement, result, target));
            }
        }
        afterStatement.run();
        if (isTimed) {
            err.printf(Locale.ROOT, "Time: %.1f ms%n", millis);
        }
    }

    private void deliver(Consumer<PrintWriter> printer) {
        Path once = nextResultFile;
        nextResultFile = null;
        if (once != null) {
            writeTo(once, printer, StandardOpenOption.TRUNCATE_EXISTING);
        } else if (resultFile != null) {
            writeTo(resultFile, printer, StandardOpenOption.APPEND);
        } else {
            try {
                printer.accept(out);
            } finally {
                out.flush();
            }
        }
    }

    private static void writeTo(Path file, Consumer<PrintWriter> printer, StandardOpenOption mode) {
        try (PrintWriter writer = new PrintWriter(
                Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode))) {
            printer.accept(writer);
            if (writer.checkError()) {
                throw new FileAccessException("Cannot write all of " + file);
            }
        } catch (IOException e) {
            throw new FileAccessException("Cannot write " + file, e);
        }
    }

    private void print(SqlStatement statement, HeldTable result, PrintWriter target) {
        PrintWriter cancellable = new PrintWriter(target) {
            @Override
            public void write(String text, int offset, int length) {
                checkCancelled();
                super.write(text, offset, length);
            }

            @Override
            public void write(char[] text, int offset, int length) {
                checkCancelled();
                super.write(text, offset, length);
            }
        };
        if (statement.isExplain() && format == Format.TABLE) {
            new TableText(result).forEachRow(0, 1, cells -> cancellable.println(cells.get(1)));
        } else {
            format.print(result, hasHeader, cancellable);
        }
    }

    /** The kind of error in words, such as "Memory limit error", and then its message. */
    static String describe(FirepandaException error) {
        String words =
                error.getClass().getSimpleName().replace("Exception", "Error").replaceAll("(?<=.)(?=[A-Z])", " ");
        return words.charAt(0) + words.substring(1).toLowerCase(Locale.ROOT) + ": " + error.getMessage();
    }
}
