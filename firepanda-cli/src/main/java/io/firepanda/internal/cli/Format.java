package io.firepanda.internal.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.frame.TableText;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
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
            try (JsonGenerator json = new JsonFactory()
                    .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .createGenerator(out)) {
                json.writeStartArray();
                for (Iterator<Vector[]> batches = result.batches(
                                        IntStream.range(0, names.size()).toArray())
                                .iterator();
                        batches.hasNext(); ) {
                    Vector[] batch = batches.next();
                    for (int row = 0; row < batch[0].size(); row++) {
                        json.writeStartObject();
                        for (int column = 0; column < batch.length; column++) {
                            json.writeFieldName(names.get(column));
                            writeJson(Value.at(batch[column], row), zone, json);
                        }
                        json.writeEndObject();
                    }
                }
                json.writeEndArray();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            out.println();
        }
    },

    MARKDOWN {
        @Override
        void print(HeldTable result, PrintWriter out) {
            Consumer<List<@Nullable String>> line = cells -> out.println(
                    cells.stream().map(Format::markdownCell).collect(Collectors.joining(" | ", "| ", " |")));
            line.accept(new ArrayList<>(result.schema().names()));
            out.println(result.schema().types().stream()
                    .map(type -> type.isNumeric() ? "--:" : "---")
                    .collect(Collectors.joining("|", "|", "|")));
            new TableText(result).forEachRow(0, result.rowCount(), line);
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

    private static String markdownCell(@Nullable String text) {
        return text == null
                ? "NULL"
                : TableText.shown(text, Integer.MAX_VALUE).replace("|", "\\|").replace("<", "&lt;");
    }

    /** JSON has no infinite numbers, so those are strings, as are dates and times. */
    private static void writeJson(Value value, ZoneId zone, JsonGenerator json) throws IOException {
        DataType type = value.type();
        if (value.payload() instanceof List<?> items) {
            boolean named = type.kind() == DataType.Kind.STRUCT && !type.isTuple();
            if (named) {
                json.writeStartObject();
            } else {
                json.writeStartArray();
            }
            for (int index = 0; index < items.size(); index++) {
                if (named) {
                    json.writeFieldName(type.fields().get(index).name());
                }
                writeJson(
                        new Value(
                                type.kind() == DataType.Kind.LIST
                                        ? type.elementType()
                                        : type.fields().get(index).type(),
                                items.get(index)),
                        zone,
                        json);
            }
            if (named) {
                json.writeEndObject();
            } else {
                json.writeEndArray();
            }
        } else if (value.isNull()) {
            json.writeNull();
        } else if (type.kind() == DataType.Kind.BOOLEAN
                || (type.isNumeric() && (!type.isFloatingPoint() || Double.isFinite(value.asDouble())))) {
            json.writeRawValue(TextFormatter.format(value, zone).replaceFirst("^(-?)\\.", "$10."));
        } else {
            json.writeString(TextFormatter.format(value, zone));
        }
    }
}
