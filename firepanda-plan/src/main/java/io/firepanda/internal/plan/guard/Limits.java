package io.firepanda.internal.plan.guard;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How large a statement and its plan may be. What takes heap is limited by a share of the heap. */
public final class Limits {
    /** Levels of operators, and of the parts of an expression. */
    public static final int MAX_HEIGHT = 10_000;

    /** An expression that reads a part twice doubles in size, and a few dozen such steps could never be walked. */
    private static final int MAX_EXPRESSION_SIZE = 1 << 26;

    /** What a column takes while it is bound and optimized. */
    private static final int HEAP_BYTES_PER_FIELD = 1024;

    /** What a token of a long list takes, with its share of the syntax tree. */
    private static final int HEAP_BYTES_PER_TOKEN = 200;

    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Tokens in one text of SQL or JSON. */
    public static final long MAX_TOKENS = HEAP / HEAP_BYTES_PER_TOKEN;

    /**
     * Macros that each call another twice double at every step, and this many tokens are bound within a second or two.
     */
    private static final long MAX_MACRO_TOKENS = Math.min(1 << 19, MAX_TOKENS);

    /** The columns of an operator, and the fields and elements at all levels of one type. */
    public static final long MAX_FIELDS = Math.min(1 << 20, HEAP / HEAP_BYTES_PER_FIELD);

    /** The plan as it was bound, and the optimizer's copy of it, are alive together. */
    private static final long MAX_ARENA_BYTES = HEAP / 3;

    private Limits() {}

    public static void checkTokens(long count) {
        if (count > MAX_TOKENS) {
            throw new LimitExceededException(
                    "The statement has more than " + MAX_TOKENS + " tokens, which is the most for this JVM's heap");
        }
    }

    public static void checkMacroExpansion(long tokens) {
        if (tokens > MAX_MACRO_TOKENS) {
            throw new LimitExceededException(
                    "The statement has more than " + MAX_MACRO_TOKENS + " tokens with its macros written out");
        }
    }

    public static void checkHeight(int levels) {
        if (levels > MAX_HEIGHT) {
            throw new LimitExceededException("The plan is nested more than " + MAX_HEIGHT + " levels deep");
        }
    }

    public static void checkExpressionSize(long parts) {
        if (parts > MAX_EXPRESSION_SIZE) {
            throw new LimitExceededException(
                    "An expression has more than " + MAX_EXPRESSION_SIZE + " parts when it is written out");
        }
    }

    public static void checkFields(int count) {
        if (count > MAX_FIELDS) {
            throw new LimitExceededException("A row or a type has more than " + MAX_FIELDS + " columns or fields");
        }
    }

    public static void checkArenaBytes(long bytes) {
        if (bytes > MAX_ARENA_BYTES) {
            throw new LimitExceededException("The plan is too large: it needs more than a third of the JVM's heap");
        }
    }

    /** The last resort, for a small stack or a crowded heap: does some work, with the JVM's limits as typed errors. */
    public static <T extends @Nullable Object> T typingJvmErrors(Supplier<T> work) {
        try {
            return work.get();
        } catch (StackOverflowError e) {
            throw new LimitExceededException("The query is nested too deeply for this thread's stack", e);
        } catch (OutOfMemoryError e) {
            throw new MemoryLimitException("The JVM has no memory left for the query: " + e.getMessage(), e);
        }
    }
}
