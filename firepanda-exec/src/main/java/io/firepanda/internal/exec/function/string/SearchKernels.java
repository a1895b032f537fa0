package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import java.nio.charset.StandardCharsets;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Functions that look for one string in another. */
public final class SearchKernels {
    private SearchKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("like", SearchKernels::like);
        catalog.addScalar("ilike", SearchKernels::likeInAnyCase);
        catalog.addScalar("starts_with", SearchKernels::startsWith);
        catalog.addScalar(
                "ends_with", call -> Row.kernel(row -> row.setBoolean(hasAt(row, row.end(0) - row.length(1)))));
        catalog.addScalar("instr", searching(needle -> row -> {
            int found = needle.apply(row).find(row.data(0), row.start(0), row.end(0));
            row.setLong(found < 0 ? 0 : Utf8.codePointCount(row.data(0), row.start(0), found) + 1);
        }));
        catalog.addScalar("replace", searching(needle -> row -> replace(row, needle.apply(row))));
        catalog.addScalar("string_split", SearchKernels::split);
    }

    /** The optimizer turns {@code LIKE 'x%'} into it, so a constant is compared a word at a time, without a branch. */
    private static ScalarKernel startsWith(KernelCall call) {
        Value constant = call.constant(1);
        if (constant == null || constant.isNull()) {
            return Row.kernel(row -> row.setBoolean(hasAt(row, row.start(0))));
        }
        BytesVector prefix = constant.toVector().asBytes();
        int length = prefix.length(0);
        int width = Math.min(length, Long.BYTES);
        long[] wanted = new long[1];
        prefix.leadingWords(width, 1, wanted);
        return NullTolerant.of((arguments, out, count) -> {
            BytesVector text = arguments[0].asBytes();
            long[] results = out.asLongs().values();
            OutOfLine.run(() -> text.leadingWords(width, count, results));
            for (int row = 0; row < count; row++) {
                long difference = results[row] ^ wanted[0];
                results[row] = ~(difference | -difference | text.length(row) - length) >>> 63;
            }
            for (int row = 0; length > width && row < count; row++) {
                if (results[row] != 0
                        && !text.isNull(row)
                        && !prefix.valueEquals(0, text.data(), text.start(row), length)) {
                    results[row] = 0;
                }
            }
        });
    }

    /** Whether the first argument is no shorter than the second, and has it at a position. */
    private static boolean hasAt(Row row, int position) {
        int length = row.length(1);
        return row.length(0) >= length
                && row.argument(1).asBytes().valueEquals(row.index(), row.data(0), position, length);
    }

    /** {@code bodies} makes the work on a row, given the needle in the second argument. */
    private static Function<KernelCall, ScalarKernel> searching(Function<Function<Row, Needle>, Consumer<Row>> bodies) {
        return call -> Row.kernel(bodies.apply(Needle.in(call, 1)));
    }

    /** {@code contains} on text. The optimizer turns {@code LIKE '%x%'} into it, so a constant has a loop of its own. */
    public static ScalarKernel contains(KernelCall call) {
        Value constant = call.constant(1);
        if (constant == null || constant.isNull()) {
            return searching(needle ->
                            row -> row.setBoolean(needle.apply(row).find(row.data(0), row.start(0), row.end(0)) >= 0))
                    .apply(call);
        }
        Needle needle = new Needle(constant.asString().getBytes(StandardCharsets.UTF_8));
        return NullTolerant.of((arguments, out, count) ->
                needle.flagRows(arguments[0].asBytes(), count, out.asLongs().values()));
    }

    private static ScalarKernel like(KernelCall call) {
        Value constant = call.constant(1);
        if (call.types().size() == 2 && constant != null && !constant.isNull()) {
            byte[] text = constant.asString().getBytes(StandardCharsets.UTF_8);
            return likeConstant(new LikePattern().reset(text, 0, text.length, LikePattern.NO_ESCAPE));
        }
        Function<Row, LikePattern> pattern =
                patternIn(call, (row, reused) -> reused.reset(row.data(1), row.start(1), row.end(1), escape(row)));
        boolean mayEscape = call.types().size() > 2;
        return Row.kernel(row -> row.setBoolean(
                (mayEscape || startsAlike(row)) && pattern.apply(row).matches(row.data(0), row.start(0), row.end(0))));
    }

    /** The pattern of each row, which {@code reading} sets only once if it and its escape are constant. */
    private static Function<Row, LikePattern> patternIn(
            KernelCall call, BiFunction<Row, LikePattern, LikePattern> reading) {
        LikePattern reused = new LikePattern();
        Function<Row, LikePattern> each = row -> reading.apply(row, reused);
        boolean isConstant =
                IntStream.range(1, call.types().size()).allMatch(position -> call.constant(position) != null);
        return isConstant ? new Compiled<>(call, each, 1, 2)::get : each;
    }

    /** Whether the text starts as the pattern does before its first wildcard. Most do not, which spares reading the rest. */
    private static boolean startsAlike(Row row) {
        byte[] text = row.data(0);
        byte[] pattern = row.data(1);
        int at = row.start(0);
        int end = row.end(0);
        for (int next = row.start(1), last = row.end(1); next < last; next++) {
            if (pattern[next] == '%' || pattern[next] == '_') {
                return true;
            } else if (at == end || text[at++] != pattern[next]) {
                return false;
            }
        }
        return at == end;
    }

    private static ScalarKernel likeConstant(LikePattern pattern) {
        Needle required = pattern.firstSearch();
        return NullTolerant.of((arguments, out, count) -> {
            BytesVector text = arguments[0].asBytes();
            byte[] data = text.data();
            long[] results = out.asLongs().values();
            if (required != null) {
                required.flagRows(text, count, results);
            }
            for (int row = 0; row < count; row++) {
                if (required == null ? !text.isNull(row) : results[row] != 0) {
                    int start = text.start(row);
                    results[row] = pattern.matches(data, start, start + text.length(row)) ? 1 : 0;
                }
            }
        });
    }

    private static ScalarKernel likeInAnyCase(KernelCall call) {
        ByteBuilder folded = new ByteBuilder();
        ByteBuilder lower = new ByteBuilder();
        Function<Row, LikePattern> pattern = patternIn(call, (row, reused) -> {
            lower.clear();
            LetterCase.LOWER.append(row.data(1), row.start(1), row.end(1), lower);
            return reused.reset(lower.bytes(), 0, lower.length(), Character.toLowerCase(escape(row)));
        });
        return Row.kernel(row -> {
            folded.clear();
            LetterCase.LOWER.append(row.data(0), row.start(0), row.end(0), folded);
            row.setBoolean(pattern.apply(row).matches(folded.bytes(), 0, folded.length()));
        });
    }

    private static int escape(Row row) {
        if (row.argumentCount() < 3 || row.length(2) == 0) {
            return LikePattern.NO_ESCAPE;
        }
        if (row.length(2) > 1) {
            throw new DataException("The escape of LIKE must be one ASCII character, not '" + row.getString(2) + "'");
        }
        return row.data(2)[row.start(2)];
    }

    private static void replace(Row row, Needle needle) {
        row.writeBytes(out -> {
            byte[] data = row.data(0);
            int at = row.start(0);
            int found = needle.length() == 0 ? -1 : needle.find(data, at, row.end(0));
            while (found >= 0) {
                SizeLimits.bytes((double) out.length() + row.length(2));
                out.append(data, at, found - at).append(row.data(2), row.start(2), row.length(2));
                at = found + needle.length();
                found = needle.find(data, at, row.end(0));
            }
            out.append(data, at, row.end(0) - at);
        });
    }

    /** An empty separator splits into characters, and a NULL one not at all. */
    private static ScalarKernel split(KernelCall call) {
        Function<Row, Needle> separator = Needle.in(call, 1);
        Parts parts = new Parts();
        ScalarKernel cutting = Row.strictIn(1, row -> {
            byte[] data = row.data(0);
            int first = parts.count;
            int at = row.start(0);
            int end = row.end(0);
            for (int cut = row.isNull(1) ? -1 : nextCut(separator.apply(row), data, at, end);
                    cut >= 0;
                    cut = nextCut(separator.apply(row), data, at, end)) {
                parts.add(at, cut);
                at = cut + row.length(1);
            }
            parts.add(at, end);
            row.out().asList().setView(row.index(), first, parts.count - first);
        });
        return NullTolerant.of((arguments, out, count) -> {
            parts.count = 0;
            cutting.apply(arguments, out, count);
            parts.view(arguments[0].asBytes().data(), out.asList().elements().asBytes());
        });
    }

    /** Ranges of one array of bytes. */
    private static final class Parts {
        private int[] bounds = new int[0];
        private int count;

        void add(int start, int end) {
            bounds = Vector.grown(bounds, 2 * SizeLimits.elements(count + 1.0));
            bounds[2 * count] = start;
            bounds[2 * count++ + 1] = end;
        }

        void view(byte[] data, BytesVector out) {
            out.reset(count);
            out.borrow(data);
            for (int part = 0; part < count; part++) {
                out.setView(part, bounds[2 * part], bounds[2 * part + 1] - bounds[2 * part]);
            }
        }
    }

    private static int nextCut(Needle separator, byte[] data, int start, int end) {
        if (separator.length() > 0) {
            return separator.find(data, start, end);
        }
        int next = Utf8.forward(data, start, end, 1);
        return next < end ? next : -1;
    }
}
