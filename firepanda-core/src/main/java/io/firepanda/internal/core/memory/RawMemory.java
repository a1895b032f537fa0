package io.firepanda.internal.core.memory;

import static java.lang.invoke.MethodType.methodType;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.jit.OutOfLine;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A range of memory off the heap, read and written by element index. It comes from {@code java.lang.foreign} on JDK 22 and
 * later, and from {@code sun.misc.Unsafe} before. Both are called through constant method handles, which the JIT inlines,
 * because JDK 17 cannot compile against the first and warns of the second.
 *
 * <p>Access may be unchecked, so it is only for memory that the engine wrote or validated, and the caller holds its
 * {@link OffHeapBuffer}. With assertions on, every access is checked against the range's size and life.
 */
public final class RawMemory {
    private static final boolean HAS_SEGMENTS = Runtime.version().feature() >= 22;

    private final long address;
    private final long size;

    /** Null for memory that has only an address, which only Unsafe can read without a restricted method. */
    private final @Nullable Segment segment;

    private boolean isFreed;

    private RawMemory(long address, long size, @Nullable Segment segment) {
        this.address = address;
        this.size = size;
        this.segment = segment;
    }

    /** New memory with any contents, padded to whole words. The caller must {@link #free} it. */
    static RawMemory allocate(long size) {
        if (size == 0) {
            return at(0, 0);
        } else if (HAS_SEGMENTS) {
            Segment segment = Segment.take(padded(size));
            return new RawMemory(segment.address, size, segment);
        }
        return at(Unsafe.allocate(padded(size)), size);
    }

    /** Memory that someone else allocated, and frees. */
    static RawMemory at(long address, long size) {
        return new RawMemory(address, size, null);
    }

    static long padded(long size) {
        return (size + Long.BYTES - 1) & -Long.BYTES;
    }

    /** Gives back what {@link #allocate} took. */
    void free() {
        if (segment != null) {
            segment.giveBack();
        } else if (size > 0) {
            Unsafe.free(address);
        }
    }

    /** Makes any later access fail its assertion. */
    void markFreed() {
        isFreed = true;
    }

    /** Throws if this JVM has no way to allocate. */
    static void requireAvailable() {
        if (!HAS_SEGMENTS) {
            requireUnsafe("Memory off the heap", "firepanda before JDK 22");
        }
    }

    /**
     * Throws if this JVM does not let libraries use {@code sun.misc.Unsafe}. Call it before the first use of one that does.
     *
     * @param feature the subject of the error, such as "Zstandard compression"
     */
    public static void requireUnsafe(String feature, String library) {
        String problem = feature + " is not supported in this JVM: " + library + " needs sun.misc.Unsafe, which is ";
        if (ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()) {
            throw new UnsupportedFeatureException(problem + "missing. Start it with --add-modules jdk.unsupported");
        }
        try {
            Unsafe.free(0);
        } catch (UnsupportedOperationException e) {
            throw new UnsupportedFeatureException(
                    problem + "denied. Start it with --sun-misc-unsafe-memory-access=allow");
        }
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    public byte getByte(int index) {
        assert holds(index, Byte.BYTES);
        return HAS_SEGMENTS && segment != null ? segment.bytes.get(index) : Unsafe.getByte(address + index);
    }

    public short getShort(int index) {
        assert holds((long) index * Short.BYTES, Short.BYTES);
        return HAS_SEGMENTS && segment != null
                ? segment.shorts.get(index)
                : Unsafe.getShort(address + (long) index * Short.BYTES);
    }

    public int getInt(int index) {
        assert holds((long) index * Integer.BYTES, Integer.BYTES);
        return HAS_SEGMENTS && segment != null
                ? segment.ints.get(index)
                : Unsafe.getInt(address + (long) index * Integer.BYTES);
    }

    public long getLong(int index) {
        assert holds((long) index * Long.BYTES, Long.BYTES);
        return HAS_SEGMENTS && segment != null
                ? segment.longs.get(index)
                : Unsafe.getLong(address + (long) index * Long.BYTES);
    }

    /** A signed integer of {@code width} bytes. The JIT moves the choice out of a loop in which it does not change. */
    public long getInteger(int index, int width) {
        if (width == Integer.BYTES) {
            return getInt(index);
        } else if (width == Short.BYTES) {
            return getShort(index);
        }
        return width == Byte.BYTES ? getByte(index) : getLong(index);
    }

    public void putInteger(int index, int width, long value) {
        assert holds((long) index * width, width);
        if (HAS_SEGMENTS && segment != null) {
            segment.put(index, width, value);
        } else {
            Unsafe.put(address + (long) index * width, width, value);
        }
    }

    public boolean getBit(int index) {
        return (getByte(index >> 3) >> (index & 7) & 1) != 0;
    }

    public void clearBit(int index) {
        putInteger(index >> 3, Byte.BYTES, getByte(index >> 3) & ~(1 << (index & 7)));
    }

    public void setAllBits(int count) {
        for (int index = 0; index < (count + 7) >> 3; index++) {
            putInteger(index, Byte.BYTES, -1);
        }
    }

    public void getBytes(int offset, byte[] target, int targetStart, int length) {
        assert holds(offset, length);
        Objects.checkFromIndexSize(targetStart, length, target.length);
        if (HAS_SEGMENTS && segment != null) {
            segment.bytes.get(offset, target, targetStart, length);
        } else if (length > 0) {
            Unsafe.copy(null, address + offset, target, Unsafe.FIRST_BYTE + targetStart, length);
        }
    }

    /** Copies {@code count} longs, from an index on, to the start of an array. */
    public void getLongs(int index, long[] target, int count) {
        assert holds((long) index * Long.BYTES, (long) count * Long.BYTES);
        Objects.checkFromIndexSize(0, count, target.length);
        if (HAS_SEGMENTS && segment != null) {
            segment.longs.get(index, target, 0, count);
        } else if (count > 0) {
            Unsafe.copy(
                    null, address + (long) index * Long.BYTES, target, Unsafe.FIRST_LONG, (long) count * Long.BYTES);
        }
    }

    public void getDoubles(int index, double[] target, int count) {
        assert holds((long) index * Double.BYTES, (long) count * Double.BYTES);
        Objects.checkFromIndexSize(0, count, target.length);
        if (HAS_SEGMENTS && segment != null) {
            segment.bytes.asDoubleBuffer().get(index, target, 0, count);
        } else if (count > 0) {
            Unsafe.copy(
                    null,
                    address + (long) index * Double.BYTES,
                    target,
                    Unsafe.FIRST_DOUBLE,
                    (long) count * Double.BYTES);
        }
    }

    public void putBytes(int offset, byte[] source, int sourceStart, int length) {
        assert holds(offset, length);
        Objects.checkFromIndexSize(sourceStart, length, source.length);
        if (HAS_SEGMENTS && segment != null) {
            segment.bytes.put(offset, source, sourceStart, length);
        } else if (length > 0) {
            Unsafe.copy(source, Unsafe.FIRST_BYTE + sourceStart, null, address + offset, length);
        }
    }

    private boolean holds(long offset, long length) {
        return length == 0 || (offset >= 0 && offset + length <= size && !isFreed);
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /**
     * A {@code MemorySegment} in a shared {@code Arena} of its own, which unlike a direct buffer does not count against
     * {@code MaxDirectMemorySize}. It has a view for each width, since the JIT takes a range check out of a loop only if
     * the index is not scaled.
     */
    private static final class Segment {
        /** The most that a {@link ByteBuffer} can view. */
        private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

        private static final Class<?> ARENA = load("java.lang.foreign.Arena");
        private static final Class<?> SEGMENT = load("java.lang.foreign.MemorySegment");
        private static final MethodHandle OF_SHARED = method(ARENA, "ofShared");
        private static final MethodHandle ALLOCATE = method(ARENA, "allocate", long.class, long.class);
        private static final MethodHandle CLOSE = method(ARENA, "close");
        private static final MethodHandle ADDRESS = method(SEGMENT, "address");
        private static final MethodHandle AS_BYTE_BUFFER = method(SEGMENT, "asByteBuffer");
        private static final FreeLists<Segment> SPARE = new FreeLists<>();

        final long address;
        final ByteBuffer bytes;
        final ShortBuffer shorts;
        final IntBuffer ints;
        final LongBuffer longs;
        private final Object arena;

        private Segment(long size) {
            try {
                arena = OF_SHARED.invoke();
                Object memory = ALLOCATE.invoke(arena, size, (long) Long.BYTES);
                address = (long) ADDRESS.invoke(memory);
                bytes = ((ByteBuffer) AS_BYTE_BUFFER.invoke(memory)).order(ByteOrder.nativeOrder());
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
            shorts = bytes.asShortBuffer();
            ints = bytes.asIntBuffer();
            longs = bytes.asLongBuffer();
        }

        private static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
            try {
                return MethodHandles.publicLookup().unreflect(owner.getMethod(name, parameters));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        static Segment take(long size) {
            if (size > MAX_BYTES) {
                throw new LimitExceededException("One chunk cannot hold more than 2 GB of a column");
            }
            long blockSize = FreeLists.blockSize(size);
            Segment spare = SPARE.poll(blockSize);
            return spare != null ? spare : new Segment(blockSize);
        }

        /** Closing a shared arena stops every thread in turn, so small segments are kept for the next use. */
        void giveBack() {
            if (!SPARE.offer(this, bytes.capacity())) {
                try {
                    CLOSE.invoke(arena);
                } catch (Throwable e) {
                    throw OutOfLine.unchecked(e);
                }
            }
        }

        void put(int index, int width, long value) {
            switch (width) {
                case Byte.BYTES -> bytes.put(index, (byte) value);
                case Short.BYTES -> shorts.put(index, (short) value);
                case Integer.BYTES -> ints.put(index, (int) value);
                default -> longs.put(index, value);
            }
        }
    }

    /** The methods of {@code sun.misc.Unsafe}. Initializing this class calls none, so it neither warns nor is denied. */
    private static final class Unsafe {
        private static final Class<?> TYPE = load("sun.misc.Unsafe");
        private static final Object INSTANCE = constant("theUnsafe");

        /** Where the elements of a byte array start. */
        static final long FIRST_BYTE = ((Number) constant("ARRAY_BYTE_BASE_OFFSET")).longValue();

        static final long FIRST_LONG = ((Number) constant("ARRAY_LONG_BASE_OFFSET")).longValue();
        static final long FIRST_DOUBLE = ((Number) constant("ARRAY_DOUBLE_BASE_OFFSET")).longValue();

        private static final MethodHandle ALLOCATE = method(long.class, "allocateMemory", long.class);
        private static final MethodHandle FREE = method(void.class, "freeMemory", long.class);
        private static final MethodHandle GET_BYTE = method(byte.class, "getByte", long.class);
        private static final MethodHandle GET_SHORT = method(short.class, "getShort", long.class);
        private static final MethodHandle GET_INT = method(int.class, "getInt", long.class);
        private static final MethodHandle GET_LONG = method(long.class, "getLong", long.class);
        private static final MethodHandle PUT_BYTE = method(void.class, "putByte", long.class, byte.class);
        private static final MethodHandle PUT_SHORT = method(void.class, "putShort", long.class, short.class);
        private static final MethodHandle PUT_INT = method(void.class, "putInt", long.class, int.class);
        private static final MethodHandle PUT_LONG = method(void.class, "putLong", long.class, long.class);
        private static final MethodHandle COPY =
                method(void.class, "copyMemory", Object.class, long.class, Object.class, long.class, long.class);

        private Unsafe() {}

        private static Object constant(String name) {
            try {
                Field field = TYPE.getDeclaredField(name);
                field.setAccessible(true);
                return Objects.requireNonNull(field.get(null));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        private static MethodHandle method(Class<?> result, String name, Class<?>... parameters) {
            try {
                return MethodHandles.publicLookup()
                        .findVirtual(TYPE, name, methodType(result, parameters))
                        .bindTo(INSTANCE);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        static long allocate(long size) {
            try {
                return (long) ALLOCATE.invokeExact(size);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static void free(long address) {
            try {
                FREE.invokeExact(address);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static byte getByte(long address) {
            try {
                return (byte) GET_BYTE.invokeExact(address);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static short getShort(long address) {
            try {
                return (short) GET_SHORT.invokeExact(address);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static int getInt(long address) {
            try {
                return (int) GET_INT.invokeExact(address);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static long getLong(long address) {
            try {
                return (long) GET_LONG.invokeExact(address);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static void put(long address, int width, long value) {
            try {
                switch (width) {
                    case Byte.BYTES -> PUT_BYTE.invokeExact(address, (byte) value);
                    case Short.BYTES -> PUT_SHORT.invokeExact(address, (short) value);
                    case Integer.BYTES -> PUT_INT.invokeExact(address, (int) value);
                    default -> PUT_LONG.invokeExact(address, value);
                }
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }

        static void copy(@Nullable Object source, long from, @Nullable Object target, long to, long length) {
            try {
                COPY.invokeExact(source, from, target, to, length);
            } catch (Throwable e) {
                throw OutOfLine.unchecked(e);
            }
        }
    }
}
