package io.firepanda.internal.io.parquet;

import static org.apache.arrow.vector.types.TimeUnit.MICROSECOND;
import static org.apache.arrow.vector.types.TimeUnit.MILLISECOND;
import static org.apache.arrow.vector.types.TimeUnit.NANOSECOND;
import static org.apache.arrow.vector.types.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.internal.io.binary.Damage;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.text.TextTable;
import io.firepanda.types.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layouts that neither firepanda nor DuckDB writes, put together byte by byte, and damaged files. */
class ParquetLayoutTest {
    private static final FileFormat PARQUET = new ParquetFormat();

    private final SchemaElement column = new SchemaElement("x").setRepetition_type(FieldRepetitionType.REQUIRED);
    private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
    private final Statistics statistics = new Statistics();
    private final FileMetaData metadata =
            new FileMetaData().setColumn_orders(List.of(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    private int entries;

    @Test
    void aDictionaryMayGiveWayToPlainPagesWithinABatch() throws IOException {
        column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
        page(
                new PageHeader()
                        .setType(PageType.DICTIONARY_PAGE)
                        .setDictionary_page_header(new DictionaryPageHeader(2, Encoding.PLAIN)),
                "0100000061 0100000062");
        dataPage(3, Encoding.RLE_DICTIONARY, "01 03 05");
        dataPage(1, Encoding.PLAIN, "0100000063");
        assertThat(read(4)).containsExactly("b", "a", "b", "c");
    }

    @Test
    void aRepeatedValueIsAListThatMaySpanPages() throws IOException {
        column.setType(Type.INT32).setRepetition_type(FieldRepetitionType.REPEATED);
        dataPage(2, Encoding.PLAIN, "020000000300 020000000302 07000000");
        dataPage(2, Encoding.PLAIN, "020000000301 020000000401 08000000 09000000");
        assertThat(read(3)).containsExactly(List.of(), List.of(7L, 8L), List.of(9L));
    }

    @Test
    void secondVersionPagesHaveTheirLevelsOutside() throws IOException {
        column.setType(Type.BOOLEAN).setRepetition_type(FieldRepetitionType.OPTIONAL);
        entries = 3;
        page(
                new PageHeader()
                        .setType(PageType.DATA_PAGE_V2)
                        .setData_page_header_v2(new DataPageHeaderV2(3, 1, 3, Encoding.RLE, 2, 0)),
                "0305 020000000301");
        assertThat(read(3)).containsExactly(1L, null, 0L);
    }

    @Test
    void deltaStringsSharePrefixes() throws IOException {
        column.setType(Type.BYTE_ARRAY);
        dataPage(2, Encoding.DELTA_BYTE_ARRAY, "8001040200 0400000000 8001040206 0300000000 61626364");
        assertThat(read(2)).containsExactly("abc", "abd");
    }

    @Test
    void int96IsNanosecondsAndAJulianDay() throws IOException {
        column.setType(Type.INT96);
        dataPage(1, Encoding.PLAIN, "d007000000000000 8d3d2500");
        assertThat(read(1)).containsExactly(Timestamps.MICROS_PER_DAY + 2);
    }

    @Test
    void sparksInt96MayHaveOverflowed() throws IOException {
        column.setType(Type.INT96);
        List<Long> micros = List.of(9_089_380_393_200_000_000L, 253_402_225_200_000_000L, -300_000_000_000_000_001L);
        for (long value : micros) {
            long julian = value + 2_440_588 * Timestamps.MICROS_PER_DAY;
            ByteBuffer stored = ByteBuffer.allocate(12)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(julian % Timestamps.MICROS_PER_DAY * 1000)
                    .putInt((int) (julian / Timestamps.MICROS_PER_DAY));
            dataPage(1, Encoding.PLAIN, HexFormat.of().formatHex(stored.array()));
        }
        assertThat(read(3)).isEqualTo(micros);
    }

    @Test
    void theLargestNanosecondIsInfinityOnlyFromAWriterThatMeansIt() throws IOException {
        column.setType(Type.INT64)
                .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.NANOS(new NanoSeconds()))));
        dataPage(2, Encoding.PLAIN, "ffffffffffffff7f 0100000000000080");
        assertThat(read(2)).containsExactly(9_223_372_036_854_776L, -9_223_372_036_854_776L);
        metadata.setCreated_by("DuckDB version v2.0.0");
        assertThat(read(2)).containsExactly(Timestamps.INFINITY, -Timestamps.INFINITY);
    }

    @Test
    void aTimestampWithOnlyAConvertedTypeIsExactlyAnInstant() throws IOException {
        column.setType(Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MILLIS);
        dataPage(1, Encoding.PLAIN, "0100000000000000");
        assertThat(shown(1, false)).isEqualTo("(x TIMESTAMP) ('1970-01-01 00:00:00.001',)");
        assertThat(shown(1, true)).contains("00:00:00.001+00");
    }

    @Test
    void durationsAreNamedInTheArrowSchema() throws IOException {
        column.setType(Type.INT64);
        dataPage(1, Encoding.PLAIN, "d007000000000000");
        Map<org.apache.arrow.vector.types.TimeUnit, String> expected = Map.of(
                SECOND,
                "00:33:20",
                MILLISECOND,
                "00:00:02",
                MICROSECOND,
                "00:00:00.002",
                NANOSECOND,
                "00:00:00.000002");
        for (var unit : expected.entrySet()) {
            noteArrowSchema(arrowSchema("x", new ArrowType.Duration(unit.getKey())));
            assertThat(shown(1, true)).isEqualTo("(x INTERVAL) ('" + unit.getValue() + "',)");
            assertThat(shown(1, false)).isEqualTo("(x BIGINT) (2000,)");
        }
    }

    @Test
    void anArrowSchemaThatIsDamagedOrOfOtherColumnsIsPassedOver() throws IOException {
        column.setType(Type.INT64);
        dataPage(1, Encoding.PLAIN, "d007000000000000");
        noteArrowSchema(arrowSchema("other", new ArrowType.Duration(SECOND)));
        assertThat(shown(1, true)).isEqualTo("(x BIGINT) (2000,)");
        byte[] whole = arrowSchema("x", new ArrowType.Duration(SECOND));
        for (int index = 0; index < whole.length; index++) {
            for (int bits : new int[] {0x01, 0x7F, 0xFF}) {
                byte[] damaged = whole.clone();
                damaged[index] = (byte) bits;
                noteArrowSchema(damaged);
                assertThat(shown(1, true)).containsAnyOf("BIGINT", "INTERVAL");
            }
        }
    }

    @Test
    void boundsWithoutColumnOrdersSkipNothing() throws IOException {
        column.setType(Type.INT32);
        statistics.setMin_value(bytes("01000000")).setMax_value(bytes("02000000"));
        dataPage(1, Encoding.PLAIN, "07000000");
        ScanPredicate large = new ScanPredicate(0, Value.integer(5), null);
        assertThat(read(1, large)).isEmpty();
        metadata.unsetColumn_orders();
        assertThat(read(1, large)).containsExactly(7L);
    }

    @Test
    void halfFloatsWidenExactly() throws IOException {
        column.setType(Type.FIXED_LEN_BYTE_ARRAY)
                .setType_length(2)
                .setLogicalType(LogicalType.FLOAT16(new Float16Type()));
        dataPage(4, Encoding.BYTE_STREAM_SPLIT, "00010000 3e00fc7e");
        assertThat(read(4)).containsExactly(1.5, 0x1p-24, Double.NEGATIVE_INFINITY, Double.NaN);
    }

    @Test
    void byteStreamsAreGatheredAcrossBatchesAndPages() throws IOException {
        int count = 3000;
        for (Type type : List.of(Type.INT32, Type.INT64, Type.FIXED_LEN_BYTE_ARRAY)) {
            int width = type == Type.INT32 ? 4 : type == Type.INT64 ? 8 : 3;
            int spareBits = Long.SIZE - width * Byte.SIZE;
            column.setType(type).setType_length(width);
            pages.reset();
            entries = 0;
            List<Object> expected = new ArrayList<>();
            for (int page = 0; page < 2; page++) {
                byte[] streams = new byte[count * width];
                new Random(page).nextBytes(streams);
                dataPage(count, Encoding.BYTE_STREAM_SPLIT, HexFormat.of().formatHex(streams));
                for (int row = 0; row < count; row++) {
                    ByteBuffer value = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                    for (int stream = 0; stream < width; stream++) {
                        value.put(streams[stream * count + row]);
                    }
                    expected.add(
                            type == Type.FIXED_LEN_BYTE_ARRAY
                                    ? new String(value.array(), 0, width, StandardCharsets.ISO_8859_1)
                                    : (Object) (value.getLong(0) << spareBits >> spareBits));
                }
            }
            assertThat(read(2 * count)).isEqualTo(expected);
            dataPage(2, Encoding.BYTE_STREAM_SPLIT, "00".repeat(width));
            assertThatThrownBy(() -> read(2 * count + 2)).hasMessageContaining("the data ends early");
        }
    }

    @Test
    void decimalsInBytesHaveAnyLengthButNoMoreDigitsThanTheirType() throws IOException {
        column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.DECIMAL).setPrecision(3);
        dataPage(2, Encoding.PLAIN, "01000000ff 030000000003e7");
        assertThat(read(2)).containsExactly(-1L, 999L);
        dataPage(1, Encoding.PLAIN, "0200000003e8");
        assertThatThrownBy(() -> read(3))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("range of DECIMAL(3,0)");
    }

    @Test
    void textMustBeUtf8() throws IOException {
        column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
        dataPage(1, Encoding.PLAIN, "01000000c3");
        assertThatThrownBy(() -> read(1))
                .hasMessage("Cannot read rows.bin: in its column x, a string is not valid UTF-8");
    }

    @Test
    void aMaximumThatLeavesOutNaNSkipsNothing() throws IOException {
        column.setType(Type.FLOAT);
        statistics.setMin_value(bytes("0000803f")).setMax_value(bytes("0000803f"));
        dataPage(2, Encoding.PLAIN, "0000803f 0000c07f");
        assertThat(read(2, new ScanPredicate(0, new Value(DataType.FLOAT, 5.0), null)))
                .containsExactly(1.0, Double.NaN);
        assertThat(read(2, new ScanPredicate(0, null, new Value(DataType.FLOAT, 0.5))))
                .isEmpty();
    }

    @Test
    void signedStatisticsOfStringsSkipNothing() throws IOException {
        column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
        statistics.setMin(bytes("c3a9")).setMax(bytes("61"));
        dataPage(2, Encoding.PLAIN, "02000000c3a9 0100000061");
        assertThat(read(2, new ScanPredicate(0, Value.varchar("b"), null))).containsExactly("é", "a");
    }

    @Test
    void boundsThatTheValuesBelieAreNotPassedOn() throws IOException {
        column.setType(Type.INT32);
        statistics.setMin_value(bytes("01000000")).setMax_value(bytes("02000000"));
        dataPage(2, Encoding.PLAIN, "01000000 03000000");
        assertThat(read(2)).containsExactly(1L, 3L);
    }

    @Test
    void aFooterOfEndlessNestingIsDamaged() {
        for (int opener : new int[] {0xFC, 0x19}) {
            byte[] footer = new byte[1 << 20];
            Arrays.fill(footer, (byte) opener);
            footer[0] = (byte) (0xF0 | opener);
            assertThatThrownBy(() -> BoxedTable.read(PARQUET, file(footer)))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("footer is damaged");
        }
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        byte[] file = new RandomRows(1).table(10).write(PARQUET, Map.of());
        for (int length : new int[] {0, 4, file.length / 2, file.length - 1}) {
            assertThatThrownBy(() -> BoxedTable.read(PARQUET, Arrays.copyOf(file, length)))
                    .isInstanceOf(DataException.class);
        }
    }

    /** DuckDB's pages have no checksum, so the damage reaches the decoders. */
    @Test
    void damagedPagesGiveRowsOrATypedError(@TempDir Path folder) throws IOException, SQLException {
        Path file = folder.resolve("whole.parquet");
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement()) {
            for (String options :
                    List.of("uncompressed", "uncompressed, parquet_version v2", "snappy", "zstd", "lz4", "gzip")) {
                statement.execute(
                        "COPY (SELECT i * i AS a, i % 3 AS b, 'é' || i AS c, i / 7 AS d, i::DECIMAL(30,2) AS e, i % 2 = 0 AS f,"
                                + " [{p: range(i % 4), q: nullif(i % 5, 0)::VARCHAR}, NULL] AS g FROM range(150) t(i))"
                                + " TO '" + file + "' (compression " + options + ")");
                Damage.check(PARQUET, Files.readAllBytes(file), new Random(4), 300);
            }
        }
    }

    private void dataPage(int count, Encoding encoding, String hex) throws IOException {
        entries += count;
        page(
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
                hex);
    }

    private void page(PageHeader header, String hex) throws IOException {
        byte[] body = bytes(hex);
        Util.writePageHeader(header.setCompressed_page_size(body.length).setUncompressed_page_size(body.length), pages);
        pages.write(body);
    }

    private static byte[] arrowSchema(String name, ArrowType type) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MessageSerializer.serialize(
                new WriteChannel(Channels.newChannel(bytes)), new Schema(List.of(Field.nullable(name, type))));
        return bytes.toByteArray();
    }

    private void noteArrowSchema(byte[] schema) {
        metadata.setKey_value_metadata(List.of(
                new KeyValue("ARROW:schema").setValue(Base64.getEncoder().encodeToString(schema))));
    }

    private String shown(int rows, boolean isExact) throws IOException {
        try (MemoryPool memory = new MemoryPool(64 << 20);
                QueryContext context = new QueryContext(Settings.defaults().withExactTypes(isExact), memory)) {
            return FileFormats.withStream(
                    new ByteArrayInputStream(file(rows)),
                    "parquet",
                    Map.of(),
                    TypeDescriptor::simpleType,
                    context,
                    source -> new TextTable(BoxedTable.drain(source, List.of(), context), List.of()).shown());
        }
    }

    private List<Object> read(int rows, ScanPredicate... predicates) throws IOException {
        return BoxedTable.read(PARQUET, file(rows), predicates).columns().get(0);
    }

    private byte[] file(int rows) throws IOException {
        ColumnMetaData chunk = new ColumnMetaData(
                column.getType(),
                List.of(),
                List.of("x"),
                CompressionCodec.UNCOMPRESSED,
                entries,
                pages.size(),
                pages.size(),
                4);
        RowGroup group = new RowGroup(
                List.of(new ColumnChunk(0).setMeta_data(chunk.setStatistics(statistics))), pages.size(), rows);
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                metadata.setVersion(1)
                        .setSchema(List.of(new SchemaElement("root").setNum_children(1), column))
                        .setNum_rows(rows)
                        .setRow_groups(List.of(group)),
                footer);
        return file(footer.toByteArray());
    }

    private byte[] file(byte[] footer) {
        byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
        return ByteBuffer.allocate(12 + pages.size() + footer.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(magic)
                .put(pages.toByteArray())
                .put(footer)
                .putInt(footer.length)
                .put(magic)
                .array();
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
