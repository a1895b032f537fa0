package io.firepanda.internal.core.memory;

import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * Unchecked access to an Arrow buffer by element index. With assertions on, every access is checked against the
 * buffer's size and life. Only for buffers that the engine wrote or validated; the caller holds a reference on them.
 */
public final class RawMemory {
    private final ArrowBuf buffer;
    private final long address;

    public RawMemory(ArrowBuf buffer) {
        this.buffer = buffer;
        this.address = buffer.memoryAddress();
    }

    public byte getByte(int index) {
        return MemoryUtil.getByte(at(index, Byte.BYTES));
    }

    public short getShort(int index) {
        return MemoryUtil.getShort(at(index, Short.BYTES));
    }

    public int getInt(int index) {
        return MemoryUtil.getInt(at(index, Integer.BYTES));
    }

    public long getLong(int index) {
        return MemoryUtil.getLong(at(index, Long.BYTES));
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
        long target = at(index, width);
        switch (width) {
            case Byte.BYTES -> MemoryUtil.putByte(target, (byte) value);
            case Short.BYTES -> MemoryUtil.putShort(target, (short) value);
            case Integer.BYTES -> MemoryUtil.putInt(target, (int) value);
            default -> MemoryUtil.putLong(target, value);
        }
    }

    public boolean getBit(int index) {
        return (getByte(index >> 3) >> (index & 7) & 1) != 0;
    }

    public void clearBit(int index) {
        putInteger(index >> 3, Byte.BYTES, getByte(index >> 3) & ~(1 << (index & 7)));
    }

    public void setAllBits(int count) {
        int bytes = (count + 7) >> 3;
        assert holds(0, bytes);
        MemoryUtil.setMemory(address, bytes, (byte) -1);
    }

    public void getBytes(int offset, byte[] target, int targetStart, int length) {
        assert holds(offset, length);
        Objects.checkFromIndexSize(targetStart, length, target.length);
        MemoryUtil.copyFromMemory(address + offset, target, targetStart, length);
    }

    public void putBytes(int offset, byte[] source, int sourceStart, int length) {
        assert holds(offset, length);
        Objects.checkFromIndexSize(sourceStart, length, source.length);
        MemoryUtil.copyToMemory(source, sourceStart, address + offset, length);
    }

    private long at(int index, int width) {
        assert holds((long) index * width, width);
        return address + (long) index * width;
    }

    private boolean holds(long offset, long length) {
        return length == 0 || (offset >= 0 && offset + length <= buffer.capacity() && buffer.refCnt() > 0);
    }
}
