package io.firepanda;

/** The functions of a STRUCT expression, from {@link Expr#struct}. */
public final class StructOps {
    private final Expr struct;

    StructOps(Expr struct) {
        this.struct = struct;
    }

    /** One field, under its name. */
    public Expr field(String name) {
        return struct.call("struct_extract", name).as(name);
    }

    /**
     * The struct with a field replaced where it stands, or else added. The value is an {@link Expr} or a Java value.
     */
    public Expr withField(String name, Object value) {
        return Exprs.call("struct_update", struct, Expr.all(value).get(0).as(name));
    }

    /** The names of the fields, as a list. */
    public Expr fieldNames() {
        return struct.call("struct_keys");
    }
}
