package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Functions on structs and tuples. */
final class StructFunctions {
    private StructFunctions() {}

    /** A struct type whose fields have distinct names. */
    static DataType struct(List<Field> fields) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(Identifiers.fold(field.name()))) {
                throw new BindingException("A struct cannot have two fields named " + Identifiers.quote(field.name()));
            }
        }
        return DataType.struct(fields);
    }
}
