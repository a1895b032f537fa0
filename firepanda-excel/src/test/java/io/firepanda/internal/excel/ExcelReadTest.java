package io.firepanda.internal.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExcelReadTest extends WorkbookFixture {
    @Test
    void findsATableThatStartsAnywhereAndKeepsItsBlankColumn() throws IOException {
        store(RawWorkbook.of("", "|name||n|N", "|a||1.5|<c t='b'><v>1</v></c>", "|||2|"));
        assertThat(table("FROM $"))
                .containsExactly(
                        "name VARCHAR|C1 DOUBLE|n DOUBLE|N_1 BOOLEAN", "a|null|1.5|true", "null|null|2.0|null");
        assertThat(table("SELECT C1 FROM read_xlsx($, empty_as_varchar = true)"))
                .startsWith("C1 VARCHAR");
        assertThat(table("SELECT count(*) AS n FROM $")).containsExactly("n BIGINT", "2");
        assertThat(warnings("FROM $")).isEmpty();
    }

    @Test
    void namesColumnsByTheirCellsWithoutAHeader() throws IOException {
        store(RawWorkbook.of("a|2024", "b|2"));
        assertThat(table("FROM $")).containsExactly("A1 VARCHAR|B1 DOUBLE", "a|2024.0", "b|2.0");
        assertThat(table("FROM read_xlsx($, range = 'B:B')")).containsExactly("B DOUBLE", "2024.0", "2.0");
        assertThat(table("FROM read_xlsx($, header = true)")).containsExactly("a VARCHAR|2024 DOUBLE", "b|2.0");
    }

    @Test
    void warnsOfAHeaderThatLooksLikeTheRowsBelow() throws IOException {
        store(RawWorkbook.of("a|b", "c|d"));
        assertThat(warnings("FROM $")).contains("row 1 was taken for a header");
        assertThat(table("FROM read_xlsx($, header = false)")).endsWith("a|b", "c|d");
        store(RawWorkbook.of("a", "c|d"));
        assertThat(table("FROM $")).endsWith("a|null", "c|d");
    }

    @Test
    void stopsAtABlankRowAndSaysSo() throws IOException {
        store(RawWorkbook.of("n", "1", "<c s='0'/>", "", "2", "<c s='0'/>"));
        assertThat(table("FROM $")).containsExactly("n DOUBLE", "1.0");
        assertThat(warnings("FROM $")).contains("blank row 3, but row 5 has cells");
        assertThat(table("FROM read_xlsx($, stop_at_empty = false)"))
                .containsExactly("n DOUBLE", "1.0", "null", "null", "2.0");
    }

    @Test
    void readsARange() throws IOException {
        store(RawWorkbook.of("Report", "x|a|b|z", "x|1|2|z", "", "x|3|4|z"));
        assertThat(table("FROM read_xlsx($, range = 'B2:C3')")).containsExactly("a DOUBLE|b DOUBLE", "1.0|2.0");
        assertThat(table("FROM read_xlsx($, range = 'b3:b')")).containsExactly("B DOUBLE", "1.0", "null", "3.0");
        assertThat(table("FROM read_xlsx($, range = 'B5:B6')")).containsExactly("B DOUBLE", "3.0", "null");
        assertThat(table("FROM read_xlsx($, range = 'B3:B9', stop_at_empty = true)"))
                .containsExactly("B DOUBLE", "1.0");
        assertThat(table("FROM read_xlsx($, range = 'AA9:AA')")).containsExactly("AA DOUBLE");
        for (String range : List.of("B2", "C1:B2", "A3:B2", "A0:B2", "A1:XFE2", "A1:B1048577")) {
            assertRefused("FROM read_xlsx($, range = '" + range + "')", BindingException.class, "option range");
        }
    }

    @Test
    void choosesASheet() throws IOException {
        store(new RawWorkbook()
                .sheet("Old", "hidden", "1")
                .sheet("New", "visible", "2")
                .sheet("None", "visible"));
        assertThat(table("FROM $")).endsWith("1.0");
        assertThat(warnings("FROM $")).contains("Old, is hidden");
        assertThat(table("FROM read_xlsx($, sheet = 'new')")).endsWith("2.0");
        assertRefused("FROM read_xlsx($, sheet = 'x')", BindingException.class, "[Old, New, None]");
        assertRefused("FROM read_xlsx($, sheet = 'None')", DataException.class, "has no cells");
    }

    @Test
    void aColumnOfSeveralTypesIsText() throws IOException {
        store(RawWorkbook.of("v", "1", "0.10000000000000001", "45000@1", "n/a", "<c t='str'><v>7</v></c>")
                .formats("14"));
        assertThat(table("FROM $")).containsExactly("v VARCHAR", "1", "0.1", "2023-03-15", "n/a", "7");
        assertThat(warnings("FROM $")).contains("several types");
        assertThat(table("FROM read_xlsx($, ignore_errors = true)"))
                .containsExactly("v DOUBLE", "1.0", "0.1", "null", "null", "7.0");
        assertThat(table("FROM read_xlsx($, all_varchar = true)"))
                .containsExactly("v VARCHAR", "1", "0.10000000000000001", "45000", "n/a", "7");
    }

    @Test
    void aWholeNumberThatADoubleWouldChangeIsText() throws IOException {
        store(RawWorkbook.of("a|b", "9007199254740993|9007199254740992", "1|1234567890123450000"));
        assertThat(table("FROM $"))
                .containsExactly(
                        "a VARCHAR|b DOUBLE",
                        "9007199254740993|9.007199254740992E15",
                        "1|" + Double.toString(1.23456789012345E18));
    }

    @Test
    void formatsTellDatesAndTimesFromNumbers() throws IOException {
        store(RawWorkbook.of("45000@1|45000.5208333333@2|0.75@3|1.5@4|45000@5|45000@6|0.5@7|2@8|3@9|4@10")
                .formats(
                        "14",
                        "22",
                        "21",
                        "[h]:mm",
                        "31",
                        "[$-409]mmmm\\ yy;@",
                        "mm:ss.000",
                        "0.0 \"days\"",
                        "[Red]General",
                        "#,##0\\ \\h"));
        assertThat(table("SELECT COLUMNS(*)::VARCHAR FROM $"))
                .endsWith(
                        "2023-03-15|2023-03-15 12:30:00|18:00:00|36:00:00|2023-03-15|2023-03-15|12:00:00|2.0|3.0|4.0");
    }

    @Test
    void aTimeThatTheFormatHidesIsKept() throws IOException {
        store(RawWorkbook.of("45000@1|45000.25@2", "45000.5@1").formats("14", "20"));
        assertThat(table("FROM $"))
                .containsExactly(
                        "A1 TIMESTAMP|B1 TIMESTAMP", "2023-03-15T00:00|2023-03-15T06:00", "2023-03-15T12:00|null");
    }

    @Test
    void knowsBothDateSystems() throws IOException {
        store(RawWorkbook.of("1@1|59@1|60@1|61@1|-1@1|2958465@1|2958466@1").formats("14"));
        assertThat(table("FROM $")).endsWith("1900-01-01|1900-02-28|60.0|1900-03-01|-1.0|9999-12-31|2958466.0");
        store(RawWorkbook.of("0@1|60@1|43538@1").formats("14").in1904());
        assertThat(table("FROM $")).endsWith("1904-01-01|1904-03-01|2023-03-15");
    }

    @Test
    void readsSharedAndRichTextWithoutItsPronunciation() throws IOException {
        store(RawWorkbook.of(
                        "<c t='s'><v>1</v></c>|<c t='s'><v>0</v></c>|<c t='inlineStr'><is><r><t>c</t></r><r><t>d</t></r></is></c>|1")
                .sharedStrings("<si><t>a_x000D_&amp;_x005F_x0041_</t></si>"
                        + "<si><r><t>東</t></r><r><t>京</t></r><rPh><t>とうきょう</t></rPh></si>"));
        assertThat(table("FROM $")).endsWith("東京|a\r&_x0041_|cd|1.0");
    }

    @Test
    void theIndentationOfXmlIsNeverTakenForText() throws IOException {
        store(RawWorkbook.of("<c t='s'>\n <v>0</v>\n</c>|1").sharedStrings("\n<si>\n <t>a</t>\n</si>\n"));
        assertThat(table("FROM $")).endsWith("a|1.0");
        for (String inline : List.of("\n <t>b</t>", "<t>b</t><rPh><t>c</t></rPh>")) {
            store(RawWorkbook.of("<c t='inlineStr'><is>" + inline + "</is></c>"));
            assertRefused("FROM $", UnsupportedFeatureException.class, "inline strings");
        }
    }

    @Test
    void readsRowsAndCellsThatDoNotStateTheirPlace() throws IOException {
        store(RawWorkbook.of("<row><c><v>1</v></c><c><v>2</v></c></row>", "<row><c><v>3</v></c></row>"));
        assertThat(table("FROM $")).containsExactly("A1 DOUBLE|B1 DOUBLE", "1.0|2.0", "3.0|null");
    }

    @Test
    void aFormulaIsItsStoredResult() throws IOException {
        store(RawWorkbook.of(
                        "n|s|d",
                        "<c><f t='shared' si='0' ref='A2:A3'>SUM($D:$D,$9:$9)+LOG10('Q1 2020'!D2)</f><v>2</v></c>"
                                + "|<c t='str'><f>D2</f><v>x</v></c>|<c s='1'><f>TODAY()</f><v>45000</v></c>",
                        "<c><f t='shared' si='0'/><v>3</v></c>",
                        "<c><f>1+1</f></c>|<c><f>D2</f><v/></c>")
                .formats("14"));
        assertThat(table("FROM $"))
                .containsExactly("n DOUBLE|s VARCHAR|d DATE", "2.0|x|2023-03-15", "3.0|null|null", "null|null|null");
        assertThat(warnings("FROM $")).contains("read as NULL: 2, from A4");
    }

    @Test
    void anErrorCellFailsATypedColumnUnlessIgnored() throws IOException {
        store(RawWorkbook.of("n|s", "1|a", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>|<c t='e'><v>#N/A</v></c>"));
        assertRefused("FROM $", DataException.class, "A3 holds #DIV/0!");
        assertThat(table("SELECT s FROM $")).endsWith("a", "#N/A");
        assertThat(table("FROM read_xlsx($, ignore_errors = true)")).endsWith("1.0|a", "null|#N/A");
    }

    @Test
    void severalWorkbooksAgreeOnTypes() throws IOException {
        Files.write(folder.resolve("a.xlsx"), RawWorkbook.of("n|v|e", "1|1").zip(0));
        Files.write(folder.resolve("b.xlsx"), RawWorkbook.of("n|v|e", "2|x|y").zip(0));
        assertThat(table("FROM read_xlsx('" + folder + "/*.xlsx') ORDER BY n"))
                .containsExactly("n DOUBLE|v VARCHAR|e VARCHAR", "1.0|1|null", "2.0|x|y");
    }
}
