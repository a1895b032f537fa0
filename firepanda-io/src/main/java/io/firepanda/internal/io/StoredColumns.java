package io.firepanda.internal.io;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;

/** Finds the columns that several files have between them. */
final class StoredColumns {
    private StoredColumns() {}

    /** The columns of files that must all have the same, in any order. */
    static Schema same(List<OpenFile> files) {
        Schema first = files.get(0).schema();
        String firstName = files.get(0).file().name();
        for (OpenFile file : files) {
            Schema own = file.schema();
            if (own.equals(first)) {
                continue;
            }
            if (own.size() != first.size() || first.names().stream().anyMatch(name -> own.indexOf(name) < 0)) {
                throw file.file()
                        .corrupt("its columns are " + own.names() + ", but those of " + firstName + " are "
                                + first.names() + ". With union_by_name = true, a missing column is NULL");
            }
            for (Field field : own.fields()) {
                DataType expected = first.field(first.indexOf(field.name())).type();
                if (!expected.equals(field.type())) {
                    throw file.file()
                            .corrupt(
                                    "its column " + field + " is " + expected
                                            + " in an earlier file. With union_by_name = true, it takes a type that suits both");
                }
            }
        }
        return first;
    }

    /** Each column of any file, in the type that suits all that have it. */
    static Schema union(List<OpenFile> files, Widening widening) {
        Schema all = files.get(0).schema();
        for (OpenFile file : files) {
            if (file.schema().equals(all)) {
                continue;
            }
            List<Field> fields = new ArrayList<>(all.fields());
            for (Field field : file.schema().fields()) {
                int known = all.indexOf(field.name());
                if (known < 0) {
                    fields.add(field);
                    continue;
                }
                DataType earlier = all.field(known).type();
                DataType common = widening.common(earlier, field.type());
                if (rounds(earlier, common) || rounds(field.type(), common)) {
                    throw file.file()
                            .corrupt(
                                    "its column " + field + " is " + earlier + " in an earlier file, and no DECIMAL"
                                            + " has the digits of both. Read them apart, cast them, and join them with UNION ALL BY NAME");
                }
                fields.set(known, new Field(all.field(known).name(), common));
            }
            all = new Schema(fields);
        }
        return all;
    }

    /** Whether a decimal, at any depth, loses places. */
    private static boolean rounds(DataType from, DataType to) {
        if (Lane.of(from) == Lane.LIST && Lane.of(to) == Lane.LIST) {
            return rounds(from.elementType(), to.elementType());
        } else if (from.kind() == DataType.Kind.STRUCT && to.kind() == DataType.Kind.STRUCT) {
            Schema merged = new Schema(to.fields());
            return from.fields().stream()
                    .anyMatch(field -> rounds(
                            field.type(),
                            merged.field(merged.indexOf(field.name())).type()));
        }
        return from.kind() == DataType.Kind.DECIMAL && to.kind() == DataType.Kind.DECIMAL && to.scale() < from.scale();
    }
}
