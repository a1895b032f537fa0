package io.firepanda.internal.cli;

import io.firepanda.Firepanda;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Names;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints what they give. */
final class Shell {
    private final Session session;
    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressBar progress;
    private Format format = Format.TABLE;
    private boolean isTimed;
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

    List<Names.Entry> tables() {
        return session.names().entries();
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
                deliver(statement, result);
            }
        }
        if (isTimed) {
            err.printf(Locale.ROOT, "Time: %.1f ms%n", millis);
        }
    }

    private void deliver(SqlStatement statement, HeldTable result) {
        Path file = nextResultFile;
        nextResultFile = null;
        if (file == null) {
            print(statement, result, out);
            return;
        }
        try (PrintWriter writer = new PrintWriter(Files.newBufferedWriter(file))) {
            print(statement, result, writer);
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
        try {
            if (statement.isExplain() && format == Format.TABLE) {
                new TableText(result).forEachRow(0, 1, cells -> cancellable.println(cells.get(1)));
            } else {
                format.print(result, cancellable);
            }
        } finally {
            target.flush();
        }
    }

    /** The kind of error in words, such as "Memory limit error", and then its message. */
    static String describe(FirepandaException error) {
        String words =
                error.getClass().getSimpleName().replace("Exception", "Error").replaceAll("(?<=.)(?=[A-Z])", " ");
        return words.charAt(0) + words.substring(1).toLowerCase(Locale.ROOT) + ": " + error.getMessage();
    }
}
