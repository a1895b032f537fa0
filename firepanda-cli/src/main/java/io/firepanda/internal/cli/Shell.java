package io.firepanda.internal.cli;

import io.firepanda.Firepanda;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.frame.Backstage;
import io.firepanda.internal.frame.TableText;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** Runs statements and prints what they give. */
record Shell(Firepanda instance, Format format, PrintWriter out, PrintWriter err) {
    /** Runs statements in turn, up to the first that fails. */
    void run(String sql) {
        Session session = Backstage.door().session(instance);
        for (SqlStatement statement : SqlStatement.parse(sql)) {
            try (Operation operation = session.begin()) {
                Table rows = operation.execute(statement, List.of()).rows();
                operation.context().warnings().forEach(warning -> err.println("Warning: " + warning));
                if (rows != null) {
                    try (HeldTable result = new HeldTable(session, rows)) {
                        print(statement, result);
                    }
                }
            }
        }
    }

    private void print(SqlStatement statement, HeldTable result) {
        if (statement.isExplain() && format == Format.TABLE) {
            new TableText(result).forEachRow(0, 1, cells -> out.println(cells.get(1)));
        } else {
            format.print(result, out);
        }
        out.flush();
    }

    /** Prompts for statements until the input ends. Each runs when a line ends with a semicolon. */
    void interact(InputStream in) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        StringBuilder pending = new StringBuilder();
        while (true) {
            err.print(pending.isEmpty() ? "firepanda> " : "       ... ");
            err.flush();
            String line = lines.readLine();
            if (line == null) {
                return;
            }
            pending.append(line).append(line.isBlank() && pending.isEmpty() ? "" : "\n");
            if (line.strip().endsWith(";")) {
                try {
                    run(pending.toString());
                } catch (FirepandaException e) {
                    err.println(describe(e));
                }
                pending.setLength(0);
            }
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

    /** The kind of error in words, such as "Memory limit error", and then its message. */
    static String describe(FirepandaException error) {
        String words =
                error.getClass().getSimpleName().replace("Exception", "Error").replaceAll("(?<=.)(?=[A-Z])", " ");
        return words.charAt(0) + words.substring(1).toLowerCase(Locale.ROOT) + ": " + error.getMessage();
    }
}
