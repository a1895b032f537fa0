package io.firepanda.internal.core.type;

import io.firepanda.types.DataType;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * All that the engine knows about a type, apart from its casts and functions. {@link Descriptors} declares them.
 *
 * <p>Code that treats types differently branches on a part of the descriptor, which a new type can share with an old
 * one, and not on the type's kind. Look a descriptor up once for a column or a batch.
 *
 * @param type the type described. All lists share one descriptor, as do all structs, and it has the simplest of them
 * @param names what SQL calls the type, in lower case: its own name, and then its aliases
 * @param java null for a nested type, whose members are converted one by one, and for a type whose Java form is its text
 */
public record TypeDescriptor(
        DataType type,
        List<String> names,
        Family family,
        PhysicalType physical,
        Range range,
        TextForm text,
        @Nullable JavaMapping java,
        JdbcType jdbc,
        FormatType format) {

    /** Takes constant time. */
    public static TypeDescriptor of(DataType type) {
        return TypeIndex.of(type);
    }

    /** A descriptor for each kind, in the kinds' order. For a kind with parameters, it is that of its simplest type. */
    public static List<TypeDescriptor> all() {
        return TypeIndex.ALL;
    }

    /** The one of {@link #all} that has this SQL name or alias, in lower case; or null. */
    public static @Nullable TypeDescriptor named(String name) {
        return TypeIndex.BY_NAME.get(name);
    }

    /** The first of {@link #all} whose Java class is exactly this one; or null. */
    public static @Nullable TypeDescriptor ofJavaClass(Class<?> javaClass) {
        return TypeIndex.BY_CLASS.get(javaClass);
    }

    /** The type without parameters whose kind has this name, such as {@code TIMESTAMPTZ}; or null. */
    public static @Nullable DataType simpleType(String kindName) {
        return TypeIndex.SIMPLE_TYPES.get(kindName);
    }

    /** Whether the type is the only one of its kind. */
    public boolean isSimple() {
        return family != Family.DECIMAL && family != Family.NESTED && family != Family.ENUM;
    }

    /** The digits of an integer or a decimal, as JDBC reports them and decimal arithmetic counts them; 0 for other types. */
    public int precision() {
        return family == Family.INTEGER || family == Family.DECIMAL
                ? Math.min(range.digits(), DataType.MAX_PRECISION)
                : 0;
    }

    /** What a timestamp of any kind counts. */
    public TimeUnit unit() {
        return ((FormatType.Timestamp) format).unit();
    }

    /** Whether Java sees a value as the text that it prints as, and gives it as text that must parse. */
    public boolean isTextInJava() {
        return java == null && family != Family.NESTED;
    }
}
