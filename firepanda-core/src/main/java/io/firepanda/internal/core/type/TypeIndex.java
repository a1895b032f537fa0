package io.firepanda.internal.core.type;

import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables behind {@link TypeDescriptor}'s look-ups. */
final class TypeIndex {
    static final List<TypeDescriptor> ALL =
            Stream.of(DataType.Kind.values()).map(Descriptors::declare).toList();
    static final Map<String, TypeDescriptor> BY_NAME = new HashMap<>();
    static final Map<Class<?>, TypeDescriptor> BY_CLASS = new HashMap<>();
    static final Map<String, DataType> SIMPLE_TYPES = new HashMap<>();

    private static final TypeDescriptor[] BY_KIND = ALL.toArray(new TypeDescriptor[0]);
    private static final int DIGIT_COUNTS = DataType.MAX_PRECISION + 1;

    /** By precision and scale, made on first use. A descriptor is immutable, so threads may race to fill a slot. */
    private static final @Nullable TypeDescriptor[] DECIMALS = new TypeDescriptor[DIGIT_COUNTS * DIGIT_COUNTS];

    static {
        for (TypeDescriptor descriptor : ALL) {
            for (String name : descriptor.names()) {
                BY_NAME.put(name, descriptor);
            }
            JavaMapping java = descriptor.java();
            if (java != null && descriptor.family() != Family.NULL) {
                BY_CLASS.putIfAbsent(java.javaClass(), descriptor);
            }
            if (descriptor.isSimple()) {
                SIMPLE_TYPES.put(descriptor.type().kind().name(), descriptor.type());
            }
        }
    }

    private TypeIndex() {}

    static TypeDescriptor of(DataType type) {
        if (type.kind() != DataType.Kind.DECIMAL) {
            return BY_KIND[type.kind().ordinal()];
        }
        int slot = type.precision() * DIGIT_COUNTS + type.scale();
        TypeDescriptor descriptor = DECIMALS[slot];
        if (descriptor == null) {
            descriptor = Descriptors.decimal(type);
            DECIMALS[slot] = descriptor;
        }
        return descriptor;
    }
}
