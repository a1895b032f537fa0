package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import io.firepanda.internal.io.parquet.schema.SchemaReader;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * {@code parquet_schema}, with a row for each element of a file's schema, and {@code parquet_metadata}, with one for each
 * column chunk. They show what a footer says, also of a file whose types cannot be read.
 */
public final class FooterTables {
    public static final Set<String> FUNCTIONS = Set.of("parquet_schema", "parquet_metadata");

    private static final List<Output<Element>> SCHEMA = List.of(
            text("file_name", Element::file),
            text("name", row -> row.stored.getName()),
            text("type", row -> row.stored.getType()),
            text("type_length", row -> row.stored.isSetType_length() ? row.stored.getType_length() : null),
            text("repetition_type", row -> row.stored.getRepetition_type()),
            number("num_children", row -> row.stored.isSetNum_children() ? row.stored.getNum_children() : null),
            text("converted_type", row -> row.stored.getConverted_type()),
            number("scale", row -> row.stored.isSetScale() ? row.stored.getScale() : null),
            number("precision", row -> row.stored.isSetPrecision() ? row.stored.getPrecision() : null),
            number("field_id", row -> row.stored.isSetField_id() ? row.stored.getField_id() : null),
            text("logical_type", row -> describe(row.stored.getLogicalType())),
            number("column_id", Element::index));

    private static final List<Output<Chunk>> METADATA = List.of(
            text("file_name", Chunk::file),
            number("row_group_id", Chunk::groupIndex),
            number("row_group_num_rows", row -> row.group.getNum_rows()),
            number("row_group_num_columns", row -> row.group.getColumnsSize()),
            number("row_group_bytes", row -> row.group.getTotal_byte_size()),
            number("column_id", Chunk::index),
            number("file_offset", row -> row.group.getColumns().get(row.index).getFile_offset()),
            number("num_values", row -> row.stored.getNum_values()),
            text("path_in_schema", row -> joined(row.stored.getPath_in_schema())),
            text("type", row -> row.stored.getType()),
            text("stats_min", row -> row.bound(row.statistics().getMin())),
            text("stats_max", row -> row.bound(row.statistics().getMax())),
            number(
                    "stats_null_count",
                    row -> row.statistics().isSetNull_count() ? row.statistics().getNull_count() : null),
            number(
                    "stats_distinct_count",
                    row -> row.statistics().isSetDistinct_count()
                            ? row.statistics().getDistinct_count()
                            : null),
            text("stats_min_value", row -> row.bound(row.statistics().getMin_value())),
            text("stats_max_value", row -> row.bound(row.statistics().getMax_value())),
            text("compression", row -> row.stored.getCodec()),
            text("encodings", row -> joined(row.stored.getEncodings())),
            number(
                    "index_page_offset",
                    row -> row.stored.isSetIndex_page_offset() ? row.stored.getIndex_page_offset() : null),
            number(
                    "dictionary_page_offset",
                    row -> row.stored.isSetDictionary_page_offset() ? row.stored.getDictionary_page_offset() : null),
            number("data_page_offset", row -> row.stored.getData_page_offset()),
            number("total_compressed_size", row -> row.stored.getTotal_compressed_size()),
            number("total_uncompressed_size", row -> row.stored.getTotal_uncompressed_size()),
            number(
                    "bloom_filter_offset",
                    row -> row.stored.isSetBloom_filter_offset() ? row.stored.getBloom_filter_offset() : null),
            number(
                    "bloom_filter_length",
                    row -> row.stored.isSetBloom_filter_length() ? row.stored.getBloom_filter_length() : null),
            number(
                    "row_group_compressed_bytes",
                    row -> row.group.isSetTotal_compressed_size() ? row.group.getTotal_compressed_size() : null));

    /** A column of the result, and how to get its payload from a row. */
    private record Output<R>(Field field, Function<R, @Nullable Object> payload) {}

    private record Element(String file, int index, SchemaElement stored) {}

    private record Chunk(
            String file, int groupIndex, RowGroup group, int index, ColumnMetaData stored, List<Leaf> leaves) {
        Statistics statistics() {
            return stored.isSetStatistics() ? stored.getStatistics() : new Statistics();
        }

        @Nullable
        String bound(byte @Nullable [] bytes) {
            boolean isKnown = index < leaves.size() && leaves.get(index).physical() == stored.getType();
            Value value = isKnown ? ChunkStatistics.decode(bytes, leaves.get(index)) : null;
            return value == null ? null : TextFormatter.format(value, ZoneOffset.UTC);
        }
    }

    private FooterTables() {}

    /** What one of the {@link #FUNCTIONS} gives. */
    public static TableSource of(String function, List<DataFile> files, QueryContext context) {
        return function.equals("parquet_schema")
                ? table(SCHEMA, FooterTables::elements, files, context)
                : table(METADATA, FooterTables::chunks, files, context);
    }

    private static <R> TableSource table(
            List<Output<R>> outputs,
            BiFunction<String, FileMetaData, List<R>> rowsOf,
            List<DataFile> files,
            QueryContext context) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (DataFile file : files) {
            context.checkCancelled();
            try {
                for (R row : rowsOf.apply(file.name(), Footer.read(file))) {
                    List<@Nullable Object> payloads = new ArrayList<>(outputs.size());
                    outputs.forEach(output -> payloads.add(output.payload.apply(row)));
                    rows.add(payloads);
                }
            } catch (IOException e) {
                throw DataFile.failure("read", file.name(), e);
            } catch (UncheckedIOException e) {
                throw DataFile.failure("read", file.name(), requireNonNull(e.getCause()));
            } catch (DataException e) {
                throw file.corrupt(String.valueOf(e.getMessage()));
            }
        }
        return new ListedRows(new Schema(Lists.map(outputs, Output::field)), rows);
    }

    private static List<Element> elements(String file, FileMetaData footer) {
        return IntStream.range(0, footer.getSchemaSize())
                .mapToObj(index -> new Element(file, index, footer.getSchema().get(index)))
                .toList();
    }

    private static List<Chunk> chunks(String file, FileMetaData footer) {
        List<Leaf> leaves = leaves(footer);
        List<Chunk> chunks = new ArrayList<>();
        for (int groupIndex = 0; groupIndex < footer.getRow_groupsSize(); groupIndex++) {
            RowGroup group = footer.getRow_groups().get(groupIndex);
            for (int index = 0; index < group.getColumnsSize(); index++) {
                ColumnMetaData stored = group.getColumns().get(index).getMeta_data();
                if (stored == null) {
                    throw new DataException("a column of a row group has no metadata");
                }
                chunks.add(new Chunk(file, groupIndex, group, index, stored, leaves));
            }
        }
        return chunks;
    }

    private static List<Leaf> leaves(FileMetaData footer) {
        try {
            return SchemaReader.read(footer, false, true).leaves();
        } catch (UnsupportedFeatureException onlyTheBoundsNeedTypes) {
            return List.of();
        }
    }

    /** In DuckDB's notation, which is that of Thrift for C++. */
    private static @Nullable String describe(@Nullable LogicalType type) {
        if (type == null || !type.isSet()) {
            return null;
        }
        String parameters = switch (type.getSetField()) {
            case DECIMAL ->
                "scale=" + type.getDECIMAL().getScale() + ", precision="
                        + type.getDECIMAL().getPrecision();
            case INTEGER ->
                "bitWidth=" + type.getINTEGER().getBitWidth() + ", isSigned="
                        + (type.getINTEGER().isIsSigned() ? 1 : 0);
            case TIME ->
                describe(type.getTIME().isIsAdjustedToUTC(), type.getTIME().getUnit());
            case TIMESTAMP ->
                describe(
                        type.getTIMESTAMP().isIsAdjustedToUTC(),
                        type.getTIMESTAMP().getUnit());
            default -> "";
        };
        return type.getFieldValue().getClass().getSimpleName() + "(" + parameters + ")";
    }

    private static String describe(boolean isAdjustedToUtc, TimeUnit unit) {
        return "isAdjustedToUTC=" + (isAdjustedToUtc ? 1 : 0)
                + ", unit=TimeUnit(MILLIS=" + (unit.isSetMILLIS() ? "MilliSeconds()" : "<null>")
                + ", MICROS=" + (unit.isSetMICROS() ? "MicroSeconds()" : "<null>")
                + ", NANOS=" + (unit.isSetNANOS() ? "NanoSeconds()" : "<null>") + ")";
    }

    private static String joined(List<?> items) {
        return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }

    private static <R> Output<R> text(String name, Function<R, @Nullable Object> value) {
        return new Output<>(new Field(name, DataType.VARCHAR), row -> Objects.toString(value.apply(row), null));
    }

    private static <R> Output<R> number(String name, Function<R, @Nullable Number> value) {
        return new Output<>(new Field(name, DataType.BIGINT), row -> {
            Number number = value.apply(row);
            return number == null ? null : number.longValue();
        });
    }
}
