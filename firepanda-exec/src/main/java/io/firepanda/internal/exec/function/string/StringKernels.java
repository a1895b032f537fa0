package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** Measures and rewrites text, and lists the other kernels of the package. */
public final class StringKernels {
    private static final List<String> EIGHTHS = List.of("", "▏", "▎", "▍", "▌", "▋", "▊", "▉");
    private static final Pattern MARKS = Pattern.compile("\\p{M}");
    private static final int DEFAULT_BAR_WIDTH = 80;
    private static final int MAX_BAR_WIDTH = 1000;

    private StringKernels() {}

    public static void register(KernelCatalog catalog) {
        catalog.addScalar("lower", call -> changeCase(LetterCase.LOWER));
        catalog.addScalar("upper", call -> changeCase(LetterCase.UPPER));
        catalog.addScalar("strlen", call -> size(1));
        catalog.addScalar("octet_length", call -> size(1));
        catalog.addScalar("bit_length", call -> size(Byte.SIZE));
        catalog.addScalar("ascii", Row.each(row -> row.setLong(firstCodePoint(row, 0))));
        catalog.addScalar("unicode", Row.each(row -> row.setLong(firstCodePoint(row, -1))));
        catalog.addScalar("chr", Row.each(StringKernels::character));
        catalog.addScalar("concat_ws", call -> Row.strictIn(1, StringKernels::join));
        catalog.addScalar("lpad", Row.each(row -> pad(row, true)));
        catalog.addScalar("rpad", Row.each(row -> pad(row, false)));
        catalog.addScalar("translate", Row.each(StringKernels::translate));
        catalog.addScalar("bar", Row.each(StringKernels::bar));
        catalog.addScalar(
                "nfc_normalize",
                Row.each(row -> row.setString(Normalizer.normalize(row.getString(0), Normalizer.Form.NFC))));
        catalog.addScalar(
                "strip_accents",
                Row.each(row -> row.setString(Normalizer.normalize(
                        MARKS.matcher(Normalizer.normalize(row.getString(0), Normalizer.Form.NFD))
                                .replaceAll(""),
                        Normalizer.Form.NFC))));
        SearchKernels.register(catalog);
        SubstringKernels.register(catalog);
        GraphemeKernels.register(catalog);
        RegexKernels.register(catalog);
        SimilarityKernels.register(catalog);
        EncodingKernels.register(catalog);
        PathKernels.register(catalog);
        catalog.addScalar("printf", call -> FormatTemplate.kernel(call, FormatTemplate::printf));
        catalog.addScalar("format", call -> FormatTemplate.kernel(call, FormatTemplate::braces));
    }

    /** {@code length} of text. */
    public static ScalarKernel length() {
        ScalarKernel general =
                Row.kernel(row -> row.setLong(Utf8.codePointCount(row.data(0), row.start(0), row.end(0))));
        return onAscii(general, (text, span, out, count) -> {
            long[] lengths = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                lengths[row] = text.isNull(row) ? 0 : text.length(row);
            }
        });
    }

    private static ScalarKernel size(long unitsPerByte) {
        return NullTolerant.of((arguments, out, count) -> {
            BytesVector text = arguments[0].asBytes();
            long[] sizes = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                sizes[row] = unitsPerByte * text.length(row);
            }
            out.asLongs().setBounds(0, unitsPerByte * Integer.MAX_VALUE);
        });
    }

    private static ScalarKernel changeCase(LetterCase letterCase) {
        ScalarKernel general =
                Row.kernel(row -> row.writeBytes(out -> letterCase.append(row.data(0), row.start(0), row.end(0), out)));
        return onAscii(general, (text, span, out, count) -> {
            BytesVector results = out.asBytes();
            ByteBuilder bytes = results.beginValue();
            int shift = bytes.length() - span.start();
            letterCase.appendAscii(text.data(), span.start(), span.end(), bytes);
            for (int row = 0; row < count; row++) {
                if (!text.isNull(row)) {
                    results.setView(row, text.start(row) + shift, text.length(row));
                }
            }
        });
    }

    @FunctionalInterface
    private interface AsciiKernel {
        void apply(BytesVector text, AsciiSpan span, Vector out, int count);
    }

    private static ScalarKernel onAscii(ScalarKernel general, AsciiKernel ascii) {
        Checkpoint checkpoint = new Checkpoint();
        return NullTolerant.of((arguments, out, count) -> {
            AsciiSpan span = AsciiSpan.of(arguments[0].asBytes(), count);
            if (span == null) {
                general.apply(arguments, out, count);
            } else {
                checkpoint.spend(span.end() - span.start());
                ascii.apply(arguments[0].asBytes(), span, out, count);
            }
        });
    }

    private static int firstCodePoint(Row row, int ifEmpty) {
        return row.length(0) == 0 ? ifEmpty : Utf8.codePointAt(row.data(0), row.start(0));
    }

    private static void character(Row row) {
        int codePoint = (int) row.getLong(0);
        if (!Character.isValidCodePoint(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
            throw new DataException(codePoint + " is not a Unicode character");
        }
        row.writeBytes(out -> Utf8.append(codePoint, out));
    }

    /** Joins strings, and the elements of lists of strings, without the NULLs. */
    private static void join(Row row) {

        row.writeBytes(out -> {
            int separatorLength = 0;
            for (int position = 1; position < row.argumentCount(); position++) {
                boolean isList = row.argument(position) instanceof ListVector;
                BytesVector parts = (isList ? row.elements(position) : row.argument(position)).asBytes();
                int first = isList ? row.start(position) : row.index();
                int end = row.isNull(position) ? first : isList ? row.end(position) : first + 1;
                for (int at = first; at < end; at++) {
                    if (!parts.isNull(at)) {
                        out.append(row.data(0), row.start(0), separatorLength)
                                .append(parts.data(), parts.start(at), parts.length(at));
                        separatorLength = row.length(0);
                    }
                }
            }
        });
    }

    private static void pad(Row row, boolean onLeft) {
        int end = Utf8.forward(row.data(0), row.start(0), row.end(0), row.getLong(1));
        long missing = row.getLong(1) - Utf8.codePointCount(row.data(0), row.start(0), end);
        if (missing > 0 && row.length(2) == 0) {
            throw new DataException("Cannot pad with an empty string");
        }
        row.writeBytes(out -> {
            out.append(row.data(0), row.start(0), onLeft ? 0 : end - row.start(0));
            int characters = Utf8.codePointCount(row.data(2), row.start(2), row.end(2));
            SizeLimits.bytes(out.length() + (double) missing * row.length(2) / Math.max(characters, 1));
            for (long left = missing; left > 0; left -= characters) {
                out.append(
                        row.data(2),
                        row.start(2),
                        Utf8.forward(row.data(2), row.start(2), row.end(2), left) - row.start(2));
            }
            out.append(row.data(0), row.start(0), onLeft ? end - row.start(0) : 0);
        });
    }

    private static void translate(Row row) {
        String from = row.getString(1);
        int[] to = row.getString(2).codePoints().toArray();
        row.writeBytes(out -> row.getString(0).codePoints().forEach(letter -> {
            row.checkpoint().spend(from.length());
            int found = from.indexOf(letter);
            int position = found < 0 ? -1 : from.codePointCount(0, found);
            if (position < to.length) {
                Utf8.append(position < 0 ? letter : to[position], out);
            }
        }));
    }

    private static void bar(Row row) {
        double width = row.argumentCount() > 3 ? row.getDouble(3) : DEFAULT_BAR_WIDTH;
        if (!(width >= 1 && width <= MAX_BAR_WIDTH)) {
            throw new DataException("The width of a bar must be from 1 to " + MAX_BAR_WIDTH);
        }
        double value = row.getDouble(0);
        double min = row.getDouble(1);
        double max = row.getDouble(2);
        double filled = Double.isNaN(min) || Double.isNaN(max) || !(value > min)
                ? 0
                : value >= max ? width : width * (value - min) / (max - min);
        if (!Double.isFinite(filled)) {
            throw new DataException("A bar cannot span from " + min + " to " + max);
        }
        int eighths = (int) (EIGHTHS.size() * filled);
        String bar = "█".repeat(eighths / EIGHTHS.size()) + EIGHTHS.get(eighths % EIGHTHS.size());
        row.setString(bar + " ".repeat(Math.max(0, (int) width - bar.length())));
    }
}
