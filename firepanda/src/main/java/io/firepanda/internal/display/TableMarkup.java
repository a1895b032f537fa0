package io.firepanda.internal.display;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.html.Html;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as Markdown or HTML, a line at a time. */
public record TableMarkup(HeldTable table) {
    private static final Pattern MARKDOWN_SYNTAX =
            Pattern.compile("[\\\\|`*~\\[\\]&]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
    private static final Pattern CELL_END = Pattern.compile("\\|");

    /** A GitHub table, with numbers to the right. No cell can be taken for markup. */
    public void markdown(Consumer<String> lines) {
        markdown(lines, MARKDOWN_SYNTAX);
    }

    /** As {@link #markdown(Consumer)}, for reading as it is too: only what would end a cell or open a tag is escaped. */
    public void plainMarkdown(Consumer<String> lines) {
        markdown(lines, CELL_END);
    }

    private void markdown(Consumer<String> lines, Pattern escaped) {
        Consumer<List<@Nullable String>> line = cells -> lines.accept(
                cells.stream().map(cell -> markdownCell(cell, escaped)).collect(Collectors.joining(" | ", "| ", " |")));
        line.accept(new ArrayList<>(table.schema().names()));
        lines.accept(table.schema().types().stream()
                .map(type -> type.isNumeric() ? "--:" : "---")
                .collect(Collectors.joining("|", "|", "|")));
        new TableText(table).forEachRow(0, table.rowCount(), line);
    }

    /** One {@code table} element, with the types under the names and the shape as its caption. */
    public void html(Consumer<String> lines) {
        TableText text = new TableText(table);
        lines.accept("<table class=\"firepanda\">");
        lines.accept("<caption>" + text.shape() + "</caption>");
        lines.accept("<thead>");
        lines.accept(htmlRow("th", new ArrayList<>(table.schema().names())));
        lines.accept(htmlRow("td", new ArrayList<>(Lists.map(table.schema().types(), DataType::toString))));
        lines.accept("</thead>");
        lines.accept("<tbody>");
        text.forEachRow(0, table.rowCount(), cells -> lines.accept(htmlRow("td", cells)));
        lines.accept("</tbody>");
        lines.accept("</table>");
    }

    private String htmlRow(String tag, List<@Nullable String> cells) {
        StringBuilder row = new StringBuilder("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            row.append('<')
                    .append(tag)
                    .append(table.schema().field(column).type().isNumeric() ? " style=\"text-align:right\">" : ">")
                    .append(cell == null ? "<i>NULL</i>" : Html.escape(TableText.shown(cell, Integer.MAX_VALUE)))
                    .append("</")
                    .append(tag)
                    .append('>');
        }
        return row + "</tr>";
    }

    private static String markdownCell(@Nullable String text, Pattern escaped) {
        return text == null
                ? "NULL"
                : TableText.shown(escaped.matcher(text).replaceAll("\\\\$0"), Integer.MAX_VALUE)
                        .replace("<", "&lt;");
    }
}
