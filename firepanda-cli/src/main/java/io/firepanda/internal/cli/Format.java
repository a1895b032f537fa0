package io.firepanda.internal.cli;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableMarkup;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.io.json.JsonPrinter;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.session.HeldTable;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a result is printed. Only a table leaves rows out, and says so. */
enum Format {
    TABLE {
        @Override
        void print(HeldTable result, PrintWriter out) {
            out.println(new TableText(result).box(MAX_TABLE_ROWS, MAX_TABLE_CELL_WIDTH));
        }
    },

    /** NULL is an empty field, and the empty string a quoted one. */
    CSV {
        @Override
        void print(HeldTable result, PrintWriter out) {
            Consumer<List<@Nullable String>> line =
                    cells -> out.print(cells.stream().map(Format::csvField).collect(Collectors.joining(",", "", "\n")));
            line.accept(new ArrayList<>(result.schema().names()));
            new TableText(result).forEachRow(0, result.rowCount(), line);
        }
    },

    /** An array with an object for each row. */
    JSON {
        @Override
        void print(HeldTable result, PrintWriter out) {
            List<String> names = ColumnNames.unique(result.schema().names());
            ZoneId zone = result.session().configuration().settings().timeZone();
            JsonPrinter printer = JsonPrinter.strict(result.schema(), names, zone);
            ByteBuilder object = new ByteBuilder();
            Iterator<Vector[]> batches =
                    result.batches(IntStream.range(0, names.size()).toArray()).iterator();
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

    MARKDOWN {
        @Override
        void print(HeldTable result, PrintWriter out) {
            new TableMarkup(result).plainMarkdown(out::println);
        }
    };

    private static final int MAX_TABLE_ROWS = 100;
    private static final int MAX_TABLE_CELL_WIDTH = 80;

    abstract void print(HeldTable result, PrintWriter out);

    private static String csvField(@Nullable String text) {
        if (text == null) {
            return "";
        }
        boolean plain = !text.isEmpty()
                && text.equals(text.strip())
                && text.chars().noneMatch(letter -> ",\"\r\n".indexOf(letter) >= 0);
        return plain ? text : Identifiers.quote(text);
    }
}
