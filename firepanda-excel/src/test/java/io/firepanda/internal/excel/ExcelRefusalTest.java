package io.firepanda.internal.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ExcelRefusalTest extends WorkbookFixture {
    /** Where the last entry of an archive's directory, the padding, starts before the archive's end. */
    private static final int LAST_ENTRY = 22 + 46 + "padding".length();

    private static final int CHECKSUM_FIELD = 16;
    private static final int SIZE_FIELD = 24;

    private void storeWithField(int field, int value) throws IOException {
        byte[] zip = RawWorkbook.of("1").zip(1);
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(zip.length - LAST_ENTRY + field, value);
        Files.write(file(), zip);
    }

    @Test
    void refusesAnArchiveThatUnpacksPastTheLimit() throws IOException {
        Files.write(file(), RawWorkbook.of("1").zip(129));
        assertRefused("FROM $", LimitExceededException.class, "unpacks to more than 128");
    }

    @Test
    void holdsAPartToItsStatedSizeAndChecksum() throws IOException {
        storeWithField(SIZE_FIELD, Integer.MAX_VALUE);
        assertRefused("FROM $", LimitExceededException.class, "unpacks to more than 128");
        storeWithField(SIZE_FIELD, 10);
        assertRefused("FROM $", DataException.class, "more than its stated size");
        storeWithField(CHECKSUM_FIELD, 10);
        assertRefused("FROM $", DataException.class, "checksum");
    }

    @Test
    void refusesCellsThatNoSheetHas() throws IOException {
        store(RawWorkbook.of("x".repeat(2 << 20)));
        assertRefused("FROM $", LimitExceededException.class, "a text that is longer");
        for (String cell : List.of("\"ZZZZZZ1\"", "'ZZZZZZ1'", "\"XFE1\"")) {
            store(RawWorkbook.of("1").replace("\"A1\"", cell));
            assertRefused("FROM $", LimitExceededException.class, "past the last");
        }
        store(RawWorkbook.of("<row r='1048577'><c><v>1</v></c></row>"));
        assertRefused("FROM $", LimitExceededException.class, "past the last row");
    }

    @Test
    void refusesEntities() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "text");
        for (String entity : List.of("'text'", "SYSTEM '" + other.toUri() + "'")) {
            store(RawWorkbook.of("&e;")
                    .replace("<worksheet ", "<!DOCTYPE worksheet [<!ENTITY e " + entity + ">]><worksheet "));
            assertRefused("FROM $", DataException.class, "DOCTYPE");
        }
        store(RawWorkbook.of("a&e;"));
        assertRefused("FROM $", DataException.class, "damaged");
    }

    @Test
    void namesOtherKindsOfFile() throws IOException {
        Files.writeString(file(), "\320\317\021\340\241\261\032\341", StandardCharsets.ISO_8859_1);
        assertRefused("FROM $", UnsupportedFeatureException.class, ".xls workbook or one with a password");
        Files.writeString(file(), "a,b\n");
        assertRefused("FROM $", DataException.class, "not an .xlsx workbook");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file()))) {
            zip.putNextEntry(new ZipEntry("xl/workbook.bin"));
        }
        assertRefused("FROM $", UnsupportedFeatureException.class, ".xlsb");
        store(RawWorkbook.of("1")
                .replace("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"));
        assertRefused("FROM $", UnsupportedFeatureException.class, "Strict");
        store(RawWorkbook.of("<c t='d'><v>2024-01-01</v></c>"));
        assertRefused("FROM $", UnsupportedFeatureException.class, "ISO 8601");
    }

    @Test
    void reportsDamage() throws IOException {
        for (RawWorkbook damaged : List.of(
                RawWorkbook.of("<c><v>one</v></c>"),
                RawWorkbook.of("<c t='s'><v>0</v></c>"),
                RawWorkbook.of("<c t='s'><v>2000000000</v></c>").sharedStrings(""),
                RawWorkbook.of("<c t='s'><v>0</v></c>").sharedStrings("<si><t>a&e;</t></si>"),
                RawWorkbook.of("<c t='s'><v>5</v></c>").sharedStrings("<si><t>a</t></si>"),
                RawWorkbook.of("1", "2").replace("</row></sheetData></worksheet>", ""),
                RawWorkbook.of("1").replace("<sheetData>", "<<"))) {
            store(damaged);
            assertRefused("FROM $", DataException.class, "damaged");
        }
        store(RawWorkbook.of("1", "2", "<row r='1'/>"));
        assertRefused("FROM $", DataException.class, "out of order");
        Files.write(file(), Arrays.copyOf(RawWorkbook.of("1").zip(0), 300));
        assertRefused("FROM $", DataException.class, "cut short");
    }

    @Test
    void sharedStringsCountTowardTheMemoryLimit() throws IOException {
        store(RawWorkbook.of("1").sharedStrings("<si><t>a</t></si>".repeat(1_000_000)));
        try (Firepanda small = Firepanda.builder().memoryLimit(32 << 20).open()) {
            assertThatThrownBy(() -> small.query(sql("FROM $")).collect()).isInstanceOf(MemoryLimitException.class);
            assertThat(small.memoryInUse()).isZero();
        }
    }

    @Test
    void aCancelledStatementStopsBetweenRows() throws IOException {
        store(RawWorkbook.of("1", "2"));
        try (MemoryPool memory = new MemoryPool(1 << 20);
                QueryContext context = new QueryContext(Settings.defaults(), memory);
                SheetCursor cursor = SheetCursor.open(
                        Archive.inspect(DataFile.of("book", StoragePath.of(file())), context), null, context)) {
            assertThat(cursor.advance()).isTrue();
            context.cancel("stop");
            assertThatThrownBy(cursor::advance).isInstanceOf(CancelledException.class);
        }
    }
}
