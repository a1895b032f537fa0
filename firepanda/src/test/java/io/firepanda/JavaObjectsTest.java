package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaObjectsTest {
    record Line(String sku, BigDecimal unitPrice) {}

    record Order(UUID id, Line best, List<Line> lines, Period term, ZonedDateTime placed, List<List<DayOfWeek>> days) {}

    record Tree(int value, List<Tree> children) {}

    public static class Entity {
        private long id;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }
    }

    public static final class Customer extends Entity {
        private String fullName;
        private boolean active;
        private Line favourite;

        public String getFullName() {
            return fullName;
        }

        public Customer setFullName(String fullName) {
            this.fullName = fullName;
            return this;
        }

        public void setFullName(char[] letters) {
            this.fullName = new String(letters);
        }

        public boolean isActive() {
            return active;
        }

        public void setActive(boolean active) {
            this.active = active;
        }

        public Line getFavourite() {
            return favourite;
        }

        public void setFavourite(Line favourite) {
            this.favourite = favourite;
        }

        public String issue() {
            return "not a property";
        }
    }

    private static final Line LAMP = new Line("lamp", new BigDecimal("49.90"));
    private static final Line DESK = new Line("desk", new BigDecimal("1320.05"));

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void nestedRecordsAreStructs() {
        List<Order> orders = List.of(
                new Order(
                        new UUID(1, 2),
                        LAMP,
                        Arrays.asList(LAMP, null, DESK),
                        Period.of(1, 2, 3),
                        ZonedDateTime.parse("2026-01-05T10:00Z"),
                        List.of(List.of(DayOfWeek.MONDAY), List.of())),
                new Order(null, new Line(null, null), List.of(), null, null, null),
                new Order(null, null, null, null, null, null));
        DataFrame frame = fp.fromRecords(Order.class, orders);
        assertThat(frame.toList(Order.class)).isEqualTo(orders);
        assertThat(frame.select(col("best").field("sku")).toList(String.class)).containsExactly("lamp", null, null);
        assertThat(fp.fromRecords(Order.class, List.of()).schema().field(2).type())
                .hasToString("STRUCT(sku VARCHAR, unitPrice DECIMAL(1,0))[]");
        assertThatThrownBy(() -> fp.fromRecords(Tree.class, List.of()))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("Tree");
    }

    @Test
    void beansGoBothWays() {
        List<Customer> customers = fp.query(
                        "SELECT true AS active, 7 AS id, 'Ada' AS full_name, {'unit_price': 49.90, 'sku': 'lamp'} AS favourite, 0 AS other")
                .collect()
                .toList(Customer.class);
        assertThat(customers.get(0).getFavourite()).isEqualTo(LAMP);
        DataFrame frame = fp.fromBeans(Customer.class, customers);
        assertThat(frame.schema().names()).containsExactly("id", "fullName", "active", "favourite");
        assertThat(frame.rows()).singleElement().hasToString("[7, Ada, true, {sku=lamp, unitPrice=49.90}]");
        assertThat(fp.newFrame().column("c", customers).build().column("c").toList(Customer.class))
                .usingRecursiveComparison()
                .isEqualTo(customers);
        assertThatThrownBy(() -> frame.drop("active").toList(Customer.class)).hasMessageContaining("\"active\"");
    }

    @Test
    void aSchemaNamesAndTypesTheColumns() {
        Schema wide = Schema.of(new Field("unit_price", DataType.decimal(9, 4)));
        DataFrame frame = fp.fromRecords(Line.class, List.of(LAMP), wide);
        assertThat(frame.schema()).isEqualTo(wide);
        assertThat(frame.toList(BigDecimal.class)).containsExactly(new BigDecimal("49.9000"));
        for (DataType narrow : List.of(DataType.decimal(9, 1), DataType.decimal(5, 2), DataType.INTEGER)) {
            assertThatThrownBy(
                            () -> fp.fromRecords(Line.class, List.of(DESK), Schema.of(new Field("unit_price", narrow))))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("\"unit_price\"");
        }
        assertThatThrownBy(() -> fp.fromRecords(Line.class, Arrays.asList(LAMP, null)))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(() -> fp.newFrame().column("odd", List.of(new Object())))
                .hasMessageContaining("\"odd\"");
    }

    @Test
    void primitivesGoBothWays() {
        DataFrame frame = fp.newFrame()
                .column("i", new int[] {1, -2})
                .column("f", new float[] {0.1f, Float.NaN})
                .column("b", new boolean[] {true, false})
                .column("big", Arrays.asList(1L << 40, null))
                .build();
        assertThat(frame.column("i").toIntArray()).containsExactly(1, -2);
        assertThat(frame.column("i").doubles()).containsExactly(1.0, -2.0);
        assertThat(frame.column("f").toFloatArray()).containsExactly(0.1f, Float.NaN);
        assertThat(frame.column("b").toBooleanArray()).containsExactly(true, false);
        assertThat(frame.column("big").isNull(1)).isTrue();
        Row row = frame.rows().findFirst().orElseThrow();
        assertThat(List.of(
                        row.getInt("i"), row.getLong("big"), row.getDouble("f"), row.getBoolean("b"), row.isNull("i")))
                .isEqualTo(List.of(1, 1L << 40, (double) 0.1f, true, false));
        assertThatThrownBy(() -> row.getInt("big"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"big\"");
        assertThatThrownBy(() -> frame.column("big").getLong(1)).hasMessageContaining("NULL");
        assertThatThrownBy(() -> frame.column("b").toLongArray()).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> frame.column("b").toDoubleArray()).isInstanceOf(DataException.class);
        Row wide = fp.query(
                        "SELECT -5::HUGEINT AS small, 9223372036854775808 AS large, -0.3 AS short, 0.12345678901234567 AS long")
                .collect()
                .rows()
                .findFirst()
                .orElseThrow();
        assertThat(List.of(wide.getLong("small"), wide.getDouble("short"))).isEqualTo(List.of(-5L, -0.3));
        assertThatThrownBy(() -> wide.getLong("large")).isInstanceOf(DataException.class);
        assertThatThrownBy(() -> wide.getDouble("long")).isInstanceOf(DataException.class);
    }

    @Test
    void aColumnIsReadByPositionAcrossUnevenChunks() {
        DataFrame frame =
                fp.range(0, 300_000).collect().filter(col("range").mod(3).eq(0));
        FrameColumn column = frame.column("range");
        new Random(1)
                .longs(300, 0, column.size())
                .forEach(row -> assertThat(column.getLong(row)).isEqualTo(3 * row));
        assertThat(LongStream.range(0, column.size()).map(column::getLong).toArray())
                .isEqualTo(column.longs().toArray());
        assertThatThrownBy(() -> column.get(column.size())).isInstanceOf(IndexOutOfBoundsException.class);
        frame.close();
        assertThatThrownBy(() -> column.getLong(column.size() - 1)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aResultSetKeepsItsTypes() throws SQLException {
        String values = """
                SELECT true AS a, 1::TINYINT AS b, 2::SMALLINT AS c, 3 AS d, 4::BIGINT AS e, 5::HUGEINT AS f, 0.1::FLOAT AS g,
                       0.1::DOUBLE AS h, 1.50::DECIMAL(9,2) AS i, 'é' AS j, 'ab'::BLOB AS k, DATE '1500-01-01' AS l, TIME '01:02:03.000004' AS m,
                       TIMESTAMP '2026-03-29 02:30:00.000001' AS n, TIMESTAMPTZ '2026-01-01 00:00:00+02' AS o, [1, NULL] AS p
                """;
        String sql = values + " UNION ALL BY NAME SELECT NULL::INTEGER AS d";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            try (ResultSet rows = statement.executeQuery(sql)) {
                FrameComparison.exact().assertEqual(fp.query(sql), fp.fromResultSet(rows));
            }
            try (ResultSet rows = statement.executeQuery("SELECT 1 AS a, 'x' AS a WHERE false")) {
                assertThat(fp.fromResultSet(rows).schema()).hasToString("(a INTEGER, a_1 VARCHAR)");
            }
            try (ResultSet rows = statement.executeQuery("SELECT MAP {1: 2} AS pairs")) {
                FrameComparison.exact()
                        .assertEqual(fp.query("SELECT [{'key': 1, 'value': 2}] AS pairs"), fp.fromResultSet(rows));
            }
            try (ResultSet rows = statement.executeQuery("SELECT TIMETZ '01:02:03+04' AS zoned")) {
                assertThatThrownBy(() -> fp.fromResultSet(rows)).hasMessageContaining("\"zoned\"");
            }
        }
    }

    @Test
    void arrowGoesBothWays(@TempDir Path folder) throws IOException {
        DataFrame frame = fp.query("SELECT range AS n, 'row ' || range AS s, [range, NULL] AS l FROM range(130000)")
                .collect();
        try (Firepanda other = Firepanda.open();
                ArrowReader copied = frame.toArrow();
                ArrowReader taken = frame.toArrow();
                DataFrame owner = other.takeArrow(taken)) {
            FrameComparison.exact().assertEqual(frame, other.fromArrow(copied));
            FrameComparison.exact().assertEqual(frame, owner);
        }
        Path file = folder.resolve("rows.arrows");
        frame.writeIpc(file);
        FrameComparison.exact().assertEqual(frame, fp.readIpc(new ByteArrayInputStream(Files.readAllBytes(file))));
    }

    @Test
    void anExportOutlivesItsFrame() throws IOException {
        DataFrame frame = fp.range(0, 3).collect();
        ArrowReader export = frame.toArrow();
        frame.close();
        assertThat(export.loadNextBatch()).isTrue();
        VectorSchemaRoot root = export.getVectorSchemaRoot();
        assertThat(((BigIntVector) root.getVector("range")).get(2)).isEqualTo(2);
        assertThat(fp.fromArrow(root).toList(long.class)).containsExactly(0L, 1L, 2L);
        assertThat(fp.takeArrow(root).toList(long.class)).containsExactly(0L, 1L, 2L);
        assertThat(root.getRowCount()).isZero();
        fp.close();
        assertThatThrownBy(export::loadNextBatch).isInstanceOf(IllegalStateException.class);
        export.close();
    }

    @Test
    void aLoadedBatchOutlivesItsInstanceUntilTheExportIsClosed() throws IOException {
        DataFrame frame = fp.query(
                        "SELECT range AS copied, range / 2 AS shared, 'row ' || range AS s FROM range(300000)")
                .collect();
        long whole = fp.memoryInUse();
        ArrowReader export = frame.toArrow();
        export.loadNextBatch();
        VectorSchemaRoot root = export.getVectorSchemaRoot();
        ArrowBuf shared = root.getVector("shared").getDataBuffer();
        String rows = root.contentToTSVString();
        assertThat(fp.memoryInUse()).isGreaterThan(whole);

        fp.close();
        assertThatThrownBy(export::loadNextBatch).isInstanceOf(IllegalStateException.class);
        assertThat(shared.refCnt()).isPositive();
        assertThat(shared.getDouble(3L * Double.BYTES)).isEqualTo(1.5);
        assertThat(export.getVectorSchemaRoot().contentToTSVString()).isEqualTo(rows);
        assertThat(fp.memoryInUse()).isPositive().isLessThan(whole);

        export.close();
        export.close();
        assertThat(fp.memoryInUse()).isZero();
    }

    @Test
    void memoryTakenFromAnExportOutlivesTheInstanceThatMadeIt() throws IOException {
        try (Firepanda other = Firepanda.open()) {
            DataFrame taken;
            try (ArrowReader export =
                    fp.query("SELECT range / 2 FROM range(3)").collect().toArrow()) {
                taken = other.takeArrow(export);
            }
            fp.close();
            assertThat(taken.toList(double.class)).containsExactly(0.0, 0.5, 1.0);
        }
        assertThat(fp.memoryInUse()).isZero();
    }
}
