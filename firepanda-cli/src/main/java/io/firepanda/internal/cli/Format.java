package io.firepanda.internal.cli;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.JsonPrinter;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableMarkup;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.io.csv.CsvPrinter;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.session.HeldTable;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a result is printed. Only a table leaves rows out, and says so. */
enum Format {
    TABLE {
        @Override
        void print(HeldTable result, boolean hasHeader, PrintWriter out) {
            out.println(new TableText(result).box(MAX_TABLE_ROWS, MAX_TABLE_CELL_WIDTH));
        }
    },

    /** NULL is an empty field, and the empty string a quoted one. */
    CSV {
        @Override
        void print(HeldTable result, boolean hasHeader, PrintWriter out) {
            CsvPrinter printer = CsvPrinter.minimal(result.schema(), zone(result));
            out.print(hasHeader ? printer.opening() : "");
            ByteBuilder lines = new ByteBuilder();
            for (Iterator<Vector[]> batches = result.batches().iterator(); batches.hasNext(); ) {
                Vector[] batch = batches.next();
                lines.clear();
                printer.print(batch, batch[0].size(), lines);
                out.print(lines);
            }
        }
    },

    /** An array with an object for each row. */
    JSON {
        @Override
        void print(HeldTable result, boolean hasHeader, PrintWriter out) {
            List<String> names = ColumnNames.unique(result.schema().names());
            JsonPrinter printer =
                    JsonPrinter.ofRows(result.schema(), names, JsonPrinter.Numbers.STANDARD, zone(result));
            ByteBuilder object = new ByteBuilder();
            Iterator<Vector[]> batches = result.batches().iterator();
            String separator = "";
            out.print('[');
            while (batches.hasNext()) {
                Vector[] batch = batches.next();
                for (int row = 0; row < batch[0].size(); row++) {
                    object.clear();
                    printer.printStruct(column -> batch[column], row, object.append(separator));
                    out.print(object);
                    separator = ",";
                }
            }
            out.println(']');
        }
    },

    /** Values as they are, with a bar between them. */
    LIST {
        @Override
        void print(HeldTable result, boolean hasHeader, PrintWriter out) {
            if (hasHeader) {
                out.println(String.join("|", result.schema().names()));
            }
            ZoneId zone = zone(result);
            result.batches()
                    .forEach(batch -> IntStream.range(0, batch[0].size())
                            .forEach(row -> out.println(Stream.of(batch)
                                    .map(column -> column.isNull(row)
                                            ? "NULL"
                                            : TextFormatter.format(Value.at(column, row), zone))
                                    .collect(Collectors.joining("|")))));
        }
    },
    MARKDOWN {
        @Override
        void print(HeldTable result, boolean hasHeader, PrintWriter out) {
            new TableMarkup(result).plainMarkdown(out::println);
        }
    };

    private static final int MAX_TABLE_ROWS = 100;
    private static final int MAX_TABLE_CELL_WIDTH = 80;

    abstract void print(HeldTable result, boolean hasHeader, PrintWriter out);

    private static ZoneId zone(HeldTable result) {
        return result.session().configuration().settings().timeZone();
    }
}
