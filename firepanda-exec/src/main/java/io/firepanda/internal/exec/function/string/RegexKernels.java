package io.firepanda.internal.exec.function.string;

import com.google.re2j.Matcher;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.types.DataType;
import java.nio.CharBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Functions on regular expressions, and GLOB, which is translated to one. */
final class RegexKernels {
    private static final int MAX_EXTRACTED_GROUP = 9;

    private RegexKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar(
                "regexp_matches",
                call -> kernel(
                        call,
                        2,
                        "",
                        (row, regex) ->
                                row.setBoolean(regex.matcher(row.getString(0)).find())));
        catalog.addScalar(
                "regexp_full_match",
                call -> kernel(
                        call,
                        2,
                        "",
                        (row, regex) ->
                                row.setBoolean(regex.matcher(row.getString(0)).matches())));
        catalog.addScalar("regexp_replace", call -> kernel(call, 3, "g", RegexKernels::replace));
        catalog.addScalar(
                "regexp_extract", call -> kernel(call, hasOptionsThird(call) ? 2 : 3, "k", RegexKernels::extract));
        catalog.addScalar("regexp_extract_all", call -> kernel(call, 3, "", RegexKernels::extractAll));
        catalog.addScalar("regexp_escape", Row.each(RegexKernels::escape));
        catalog.addScalar("string_split_regex", RegexKernels::split);
        catalog.addScalar("glob", call -> {
            Compiled<Regex> regex = new Compiled<>(call, row -> Glob.toRegex(row.getString(1)), 1);
            return Row.kernel(row ->
                    row.setBoolean(regex.get(row).matcher(row.getString(0)).matches()));
        });
    }

    private static boolean hasOptionsThird(KernelCall call) {
        return call.types().size() == 3 && call.type(2).equals(DataType.VARCHAR);
    }

    private static ScalarKernel kernel(
            KernelCall call, int optionsPosition, String extraOptions, BiConsumer<Row, Regex> body) {
        Compiled<Regex> regex = Regex.in(call, optionsPosition, extraOptions);
        return Row.strictIn(2, row -> body.accept(row, regex.get(row)));
    }

    /** An empty match right after another match is not replaced. */
    private static void replace(Row row, Regex regex) {
        String text = row.getString(0);
        String template = row.getString(2);
        expand(
                template,
                group -> {
                    regex.requireGroup(group);
                    return "";
                },
                new StringBuilder());
        StringBuilder result = new StringBuilder();
        int[] replacedTo = {-1};
        Consumer<Matcher> rewrite = match -> {
            if (match.end() > replacedTo[0]) {
                expand(
                        template,
                        group -> groupOrEmpty(match, group),
                        result.append(text, Math.max(replacedTo[0], 0), match.start()));
                SizeLimits.bytes(result.length());
                replacedTo[0] = match.end();
            }
        };
        if (regex.options().contains("g")) {
            regex.forEachMatch(text, rewrite);
        } else {
            Optional.of(regex.matcher(text)).filter(Matcher::find).ifPresent(rewrite);
        }
        row.setString(
                result.append(text, Math.max(replacedTo[0], 0), text.length()).toString());
    }

    private static void expand(String template, IntFunction<String> groups, StringBuilder out) {
        for (int at = 0; at < template.length(); at++) {
            char letter = template.charAt(at);
            if (letter != '\\') {
                out.append(letter);
            } else if (++at < template.length() && TextCursor.isDigit(template.charAt(at))) {
                out.append(groups.apply(template.charAt(at) - '0'));
            } else if (template.startsWith("\\", at)) {
                out.append(letter);
            } else {
                throw new DataException(
                        "In the replacement '" + template + "' a backslash must come before a digit or a backslash");
            }
        }
    }

    private static String groupOrEmpty(Matcher match, int group) {
        return group > match.groupCount() ? "" : Objects.toString(match.group(group), "");
    }

    private static long group(Row row) {
        return row.argumentCount() > 2 && row.argument(2) instanceof LongVector ? row.getLong(2) : 0;
    }

    private static void extract(Row row, Regex regex) {
        Matcher match = regex.matcher(row.getString(0));
        boolean found = match.find();
        if (row.out() instanceof StructVector struct) {
            regex.requireGroup(struct.fieldCount());
            for (int field = 0; field < struct.fieldCount(); field++) {
                struct.field(field).set(row.index(), found ? groupOrEmpty(match, field + 1) : "");
            }
        } else if (row.argumentCount() > 2 && row.isNull(2)) {
            row.setString("");
        } else if (group(row) < 0 || group(row) > MAX_EXTRACTED_GROUP) {
            throw new DataException("The group of regexp_extract must be from 0 to " + MAX_EXTRACTED_GROUP);
        } else {
            row.setString(
                    found
                            ? groupOrEmpty(match, (int) group(row))
                            : regex.options().contains("k") ? row.getString(0) : "");
        }
    }

    private static void extractAll(Row row, Regex regex) {
        if (row.out().asList().elements() instanceof StructVector struct) {
            regex.requireGroup(struct.fieldCount());
        }
        row.writeList(out -> regex.forEachMatch(row.getString(0), match -> {
            if (out instanceof StructVector struct) {
                int target = out.addRow();
                for (int field = 0; field < struct.fieldCount(); field++) {
                    struct.field(field).set(target, match.group(field + 1));
                }
            } else if (group(row) >= 0) {
                regex.requireGroup(group(row));
                out.set(out.addRow(), match.group((int) group(row)));
            }
        }));
    }

    private static ScalarKernel split(KernelCall call) {
        Compiled<Regex> regex = Regex.in(call, 2, "");
        return Row.strictIn(1, row -> {
            String text = row.getString(0);
            Regex separator = row.isNull(1) ? null : regex.get(row);
            row.writeList(out -> {
                int at = 0;
                while (at < text.length() && separator != null) {
                    Matcher match = separator.matcher(CharBuffer.wrap(text, at, text.length()));
                    if (!match.find()) {
                        break;
                    }
                    // An empty match at the start cuts off one character, unless that is the last.
                    int cut = match.end() == 0 ? text.offsetByCodePoints(at, 1) : at + match.start();
                    if (match.end() == 0 && cut == text.length()) {
                        break;
                    }
                    out.set(out.addRow(), text.substring(at, cut));
                    at = cut + match.end() - match.start();
                }
                out.set(out.addRow(), text.substring(at));
            });
        });
    }

    private static void escape(Row row) {
        row.writeBytes(out -> {
            for (int at = row.start(0); at < row.end(0); at++) {
                byte letter = row.data(0)[at];
                if (letter == 0) {
                    out.append("\\x00");
                } else {
                    out.append(letter < 0 || letter == '_' || Character.isLetterOrDigit(letter) ? "" : "\\")
                            .append(letter);
                }
            }
        });
    }
}
