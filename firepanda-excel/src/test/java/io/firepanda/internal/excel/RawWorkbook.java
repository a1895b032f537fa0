package io.firepanda.internal.excel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a workbook from XML, so that a test can store what the writer never would. */
final class RawWorkbook {
    private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder overrides = new StringBuilder();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder relationships = new StringBuilder();
    private String properties = "";

    /** A workbook of one sheet, whose rows are as {@link #row} takes them, from row 1 on. */
    static RawWorkbook of(String... rows) {
        return new RawWorkbook().sheet("Data", "visible", rows);
    }

    /** Cells with bars between them: a number, {@code number@style}, a text, a {@code c} element, or nothing. */
    private static String row(int number, String cells) {
        StringBuilder xml = new StringBuilder();
        char column = 'A';
        for (String cell : cells.split("\\|", -1)) {
            String start = "<c r=\"" + column++ + number + "\"";
            if (cell.startsWith("<c")) {
                xml.append(start).append(cell.substring(2));
            } else if (cell.matches("-?[0-9][0-9.E+-]*(@[0-9]+)?")) {
                String[] pieces = (cell + "@0").split("@", -1);
                xml.append(start + " s=\"" + pieces[1] + "\"><v>" + pieces[0] + "</v></c>");
            } else if (!cell.isEmpty()) {
                xml.append(start + " t=\"inlineStr\"><is><t>" + cell + "</t></is></c>");
            }
        }
        return cells.isEmpty() ? "" : "<row r=\"" + number + "\">" + xml + "</row>";
    }

    RawWorkbook sheet(String name, String state, String... rows) {
        StringBuilder data = new StringBuilder();
        for (int index = 0; index < rows.length; index++) {
            data.append(rows[index].startsWith("<row") ? rows[index] : row(index + 1, rows[index]));
        }
        int id = parts.size() + 1;
        sheets.append("<sheet name='" + name + "' state='" + state + "' sheetId='" + id + "' r:id='r" + id + "'/>");
        relationships.append("<Relationship Id='r" + id + "' Target='worksheets/sheet" + id + ".xml'/>");
        return part("worksheets/sheet" + id, "worksheet", "worksheet", "<sheetData>" + data + "</sheetData>");
    }

    /** The styles from 1 on, each the number of a built-in format or a format's code. */
    RawWorkbook formats(String... formats) {
        StringBuilder codes = new StringBuilder();
        StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
        for (int index = 0; index < formats.length; index++) {
            boolean isBuiltIn = formats[index].matches("[1-9][0-9]*");
            String id = isBuiltIn ? formats[index] : String.valueOf(164 + index);
            codes.append(isBuiltIn ? "" : "<numFmt numFmtId='" + id + "' formatCode='" + formats[index] + "'/>");
            styles.append("<xf numFmtId='" + id + "'/>");
        }
        return part(
                "styles", "styles", "styleSheet", "<numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs>");
    }

    RawWorkbook sharedStrings(String items) {
        return part("sharedStrings", "sharedStrings", "sst", items);
    }

    RawWorkbook in1904() {
        properties = "<workbookPr date1904='1'/>";
        return this;
    }

    private RawWorkbook part(String name, String contentType, String root, String content) {
        overrides.append("<Override PartName='/xl/" + name + ".xml' ContentType='application/"
                + "vnd.openxmlformats-officedocument.spreadsheetml." + contentType + "+xml'/>");
        parts.put(
                "xl/" + name + ".xml",
                "<" + root + " xmlns='" + MAIN + "' xmlns:r='" + RELATIONSHIPS + "'>" + content + "</" + root + ">");
        return this;
    }

    /** Changes the XML of the parts so far. */
    RawWorkbook replace(String from, String to) {
        parts.replaceAll((name, xml) -> xml.replace(from, to));
        return this;
    }

    /** The archive, with a part of so many megabytes of one letter. */
    byte[] zip(int paddingMegabytes) throws IOException {
        part("workbook", "sheet.main", "workbook", properties + "<sheets>" + sheets + "</sheets>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relationships + "</Relationships>");
        parts.put("[Content_Types].xml", "<Types>" + overrides + "</Types>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
            zip.putNextEntry(new ZipEntry("padding"));
            byte[] megabyte = "x".repeat(1 << 20).getBytes(StandardCharsets.UTF_8);
            for (int count = 0; count < paddingMegabytes; count++) {
                zip.write(megabyte);
            }
        }
        return bytes.toByteArray();
    }
}
