package io.firepanda.internal.plan.json;

import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.Serializable;
import java.util.List;

/** A schema in the form that a plan's JSON gives it, to be sent to another JVM. */
public record SchemaText(String json) implements Serializable {
    public static SchemaText of(Schema schema) {
        return new SchemaText(Members.array(schema.fields(), TypeJson::write).toString());
    }

    /** For columns whose names do not matter. */
    public static SchemaText of(List<DataType> types) {
        return of(new Schema(Lists.map(types, type -> new Field("value", type))));
    }

    public Schema schema() {
        return new Schema(new Element(PlanJson.parse(json), "$").list(TypeJson::field));
    }
}
