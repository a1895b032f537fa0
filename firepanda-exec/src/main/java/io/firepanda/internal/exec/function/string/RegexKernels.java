package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Functions on regular expressions, and GLOB, which is translated to one. */
final class RegexKernels {
    private static final int MAX_EXTRACTED_GROUP = 9;

    private static final byte[] ESCAPED_NUL = "\\x00".getBytes(StandardCharsets.US_ASCII);

    /** How many go before each byte of an escaped text. */
    private static final int[] BACKSLASHES = IntStream.range(0, 256)
            .map(letter -> letter > Byte.MAX_VALUE || letter == '_' || Character.isLetterOrDigit(letter) ? 0 : 1)
            .toArray();

    private RegexKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("regexp_matches", call -> kernel(call, 2, "", (row, regex) -> row.setBoolean(regex.find())));
        catalog.addScalar(
                "regexp_full_match", call -> kernel(call, 2, "", (row, regex) -> row.setBoolean(regex.matchesWhole())));
        catalog.addScalar("regexp_replace", call -> kernel(call, 3, "g", RegexKernels::replace));
        catalog.addScalar(
                "regexp_extract", call -> kernel(call, hasOptionsThird(call) ? 2 : 3, "k", RegexKernels::extract));
        catalog.addScalar("regexp_extract_all", call -> kernel(call, 3, "", RegexKernels::extractAll));
        catalog.addScalar("regexp_escape", Row.each(RegexKernels::escape));
        catalog.addScalar("string_split_regex", RegexKernels::split);
        catalog.addScalar("glob", call -> {
            Compiled<Regex> regex =
                    new Compiled<>(call, row -> Glob.toRegex(row.getString(1), call.constant(1) != null), 1);
            return Row.kernel(row -> row.setBoolean(regex.get(row).on(row).matchesWhole()));
        });
    }

    private static boolean hasOptionsThird(KernelCall call) {
        return call.types().size() == 3 && call.type(2).equals(DataType.VARCHAR);
    }

    private static ScalarKernel kernel(
            KernelCall call, int optionsPosition, String extraOptions, BiConsumer<Row, Regex> body) {
        Compiled<Regex> regex = Regex.in(call, optionsPosition, extraOptions);
        return Row.strictIn(2, row -> body.accept(row, regex.get(row).on(row)));
    }

    /** An empty match right after another match is not replaced. */
    private static void replace(Row row, Regex regex) {
        checkReplacement(row, regex);
        BytesVector results = row.out().asBytes();
        ByteBuilder out = results.beginValue();
        int resultStart = out.length();
        byte[] data = row.data(0);
        int copiedTo = row.start(0);
        boolean isGlobal = regex.hasOption('g');
        boolean isFirst = true;
        for (boolean found = regex.find(); found; found = isGlobal && regex.findNext()) {
            if (isFirst || regex.end(0) > copiedTo) {
                out.append(data, copiedTo, regex.start(0) - copiedTo);
                appendReplacement(row, regex, out, resultStart);
                copiedTo = regex.end(0);
            }
            isFirst = false;
        }
        out.append(data, copiedTo, row.end(0) - copiedTo);
        results.endValue(row.index(), resultStart);
    }

    private static void checkReplacement(Row row, Regex regex) {
        byte[] template = row.data(2);
        int end = row.end(2);
        for (int at = row.start(2); at < end; at++) {
            if (template[at] != '\\') {
                continue;
            }
            if (++at < end && TextCursor.isDigit(template[at])) {
                regex.requireGroup(template[at] - '0');
            } else if (at == end || template[at] != '\\') {
                throw new DataException("In the replacement '" + row.getString(2)
                        + "' a backslash must come before a digit or a backslash");
            }
        }
    }

    private static void appendReplacement(Row row, Regex match, ByteBuilder out, int resultStart) {
        byte[] template = row.data(2);
        int end = row.end(2);
        row.checkpoint().spend(row.length(2));
        for (int at = row.start(2); at < end; at++) {
            if (template[at] != '\\' || template[++at] == '\\') {
                out.append(template[at]);
            } else {
                int group = template[at] - '0';
                int start = match.start(group);
                out.append(row.data(0), Math.max(start, 0), match.end(group) - start);
            }
            SizeLimits.bytes(out.length() - resultStart);
        }
    }

    private static long group(Row row) {
        return row.argumentCount() > 2 && row.argument(2) instanceof LongVector ? row.getLong(2) : 0;
    }

    private static void extract(Row row, Regex regex) {
        boolean found = regex.find();
        if (row.out() instanceof StructVector struct) {
            regex.requireGroup(struct.fieldCount());
            for (int field = 0; field < struct.fieldCount(); field++) {
                if (found && regex.start(field + 1) >= 0) {
                    copyGroup(row, regex, field + 1, struct.field(field), row.index());
                } else {
                    struct.field(field).set(row.index(), "");
                }
            }
        } else if (row.argumentCount() > 2 && row.isNull(2)) {
            row.setView(0, 0, 0);
        } else if (group(row) < 0 || group(row) > MAX_EXTRACTED_GROUP) {
            throw new DataException("The group of regexp_extract must be from 0 to " + MAX_EXTRACTED_GROUP);
        } else if (found) {
            int group = (int) group(row);
            row.setView(0, Math.max(regex.start(group), 0), Math.max(regex.end(group), 0));
        } else {
            row.setView(0, row.start(0), regex.hasOption('k') ? row.end(0) : row.start(0));
        }
    }

    private static void extractAll(Row row, Regex regex) {
        if (row.out().asList().elements() instanceof StructVector struct) {
            regex.requireGroup(struct.fieldCount());
        }
        row.writeList(out -> {
            for (boolean found = regex.find(); found; found = regex.findNext()) {
                if (out instanceof StructVector struct) {
                    int target = out.addRow();
                    for (int field = 0; field < struct.fieldCount(); field++) {
                        copyGroup(row, regex, field + 1, struct.field(field), target);
                    }
                } else if (group(row) >= 0) {
                    regex.requireGroup(group(row));
                    copyGroup(row, regex, (int) group(row), out, out.addRow());
                }
            }
        });
    }

    /** A group that took no part in the match is NULL. */
    private static void copyGroup(Row row, Regex match, int group, Vector out, int target) {
        int start = match.start(group);
        if (start < 0) {
            out.setNull(target);
        } else {
            out.asBytes().set(target, row.data(0), start, match.end(group) - start);
        }
    }

    private static ScalarKernel split(KernelCall call) {
        Compiled<Regex> regex = Regex.in(call, 2, "");
        return Row.strictIn(1, row -> {
            Regex separator = row.isNull(1) ? null : regex.get(row).on(row);
            row.writeList(out -> {
                byte[] data = row.data(0);
                int at = row.start(0);
                int end = row.end(0);
                while (at < end && separator != null && separator.find(at)) {
                    // An empty match at the start cuts off one character, unless that is the last.
                    boolean isAtStart = separator.end(0) == at;
                    int cut = isAtStart ? at + Utf8.width(data[at]) : separator.start(0);
                    if (isAtStart && cut == end) {
                        break;
                    }
                    out.asBytes().set(out.addRow(), data, at, cut - at);
                    at = isAtStart ? cut : separator.end(0);
                }
                out.asBytes().set(out.addRow(), data, at, end - at);
            });
        });
    }

    private static void escape(Row row) {
        row.writeBytes(out -> {
            byte[] data = row.data(0);
            int to = out.extend((long) ESCAPED_NUL.length * row.length(0));
            byte[] text = out.bytes();
            for (int at = row.start(0), end = row.end(0); at < end; at++) {
                if (data[at] == 0) {
                    System.arraycopy(ESCAPED_NUL, 0, text, to, ESCAPED_NUL.length);
                    to += ESCAPED_NUL.length;
                } else {
                    text[to] = '\\';
                    to += BACKSLASHES[data[at] & 0xFF];
                    text[to++] = data[at];
                }
            }
            out.truncate(to);
        });
    }
}
