package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the expression that adds, drops or renames a field of a struct, which may be within other structs, lists
 * and maps.
 */
record FieldEdit(Definition.Alteration alteration) {
    /**
     * The value after the change, or null if there is nothing to do.
     *
     * @param path leads to the field, through fields, a list's {@code element}, and a map's {@code key} or {@code value}
     */
    @Nullable
    Unbound apply(Unbound value, DataType type, List<String> path) {
        String step = path.get(0);
        List<String> rest = path.subList(1, path.size());
        Unbound element = Unbound.name("element" + rest.size());
        if (type.kind() == DataType.Kind.STRUCT && !type.isTuple()) {
            return ofStruct(value, type, step, rest);
        } else if (type.kind() == DataType.Kind.LIST && step.equalsIgnoreCase("element") && !rest.isEmpty()) {
            return transformed(value, element, apply(element, type.elementType(), rest));
        } else if (type.kind() == DataType.Kind.MAP && !rest.isEmpty()) {
            DataType entry =
                    DataType.struct(List.of(new Field("key", type.keyType()), new Field("value", type.valueType())));
            Unbound entries =
                    transformed(Unbound.call("map_entries", value), element, ofStruct(element, entry, step, rest));
            return entries == null ? null : Unbound.call("map_from_entries", entries);
        }
        throw new BindingException("Only the fields of a struct can be altered, and " + Identifiers.quote(step)
                + " would be within " + type);
    }

    private static @Nullable Unbound transformed(Unbound list, Unbound element, @Nullable Unbound body) {
        return body == null
                ? null
                : Unbound.call("list_transform", list, new Unbound.Lambda(((Unbound.Name) element).parts(), body));
    }

    private @Nullable Unbound ofStruct(Unbound value, DataType type, String name, List<String> rest) {
        Schema fields = new Schema(type.fields());
        int index = fields.indexOf(name);
        List<Unbound> parts = new ArrayList<>(Lists.map(
                fields.names(),
                field -> new Unbound.Aliased(Unbound.call("struct_extract", value, Unbound.text(field)), field)));
        if (rest.isEmpty() && alteration instanceof Definition.AddColumn add) {
            if (index >= 0 && add.ifAbsent()) {
                return null;
            }
            requireFree(fields, name, -1);
            parts.add(new Unbound.Aliased(
                    new Target(add.column(), "").filled(Map.of()).get(0), name));
        } else if (index < 0) {
            if (alteration instanceof Definition.DropColumn drop && drop.ifExists()) {
                return null;
            }
            throw new BindingException("The struct has no field named " + Identifiers.quote(name) + "."
                    + Identifiers.suggestion(name, fields.names()));
        } else if (!rest.isEmpty()) {
            Unbound inner =
                    apply(parts.get(index).unaliased(), fields.field(index).type(), rest);
            if (inner == null) {
                return null;
            }
            parts.set(index, new Unbound.Aliased(inner, fields.field(index).name()));
        } else if (alteration instanceof Definition.RenameColumn rename) {
            requireFree(fields, rename.name(), index);
            parts.set(index, new Unbound.Aliased(parts.get(index).unaliased(), rename.name()));
        } else if (parts.size() == 1) {
            throw new BindingException("The only field of a struct cannot be dropped");
        } else {
            parts.remove(index);
        }
        return new Unbound.Case(
                List.of(new Unbound.IsNull(value, true), Unbound.call("struct_pack", parts), RowExpressions.NULL));
    }

    private static void requireFree(Schema fields, String name, int own) {
        if (fields.indexOf(name) >= 0 && fields.indexOf(name) != own) {
            throw new BindingException("The struct already has a field " + Identifiers.quote(name));
        }
    }
}
