package dev.lalian.common.io;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** What the JDK lacks for bytes. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    /** Takes a stretch of an array, which is only valid during the call. */
    public interface Reader {
        void read(byte[] bytes, int offset, int length);
    }

    private Bytes() {}

    /** {@link InputStream#read()} for a stream that reads arrays. */
    public static int readOne(InputStream stream) throws IOException {
        byte[] one = new byte[1];
        return stream.read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** The first index from {@code from} and before {@code to} that holds the byte, or -1. It looks at eight at a time. */
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = ONES * Byte.toUnsignedInt(wanted);
        int index = from;
        for (; index + Long.BYTES <= to; index += Long.BYTES) {
            long word = (long) WORDS.get(bytes, index) ^ pattern;
            long zeros = (word - ONES) & ~word & (ONES << 7);
            if (zeros != 0) {
                return index + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        for (; index < to; index++) {
            if (bytes[index] == wanted) {
                return index;
            }
        }
        return -1;
    }

    /** Without the checked exception, since every Java has it. */
    public static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
