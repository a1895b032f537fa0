package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that count in grapheme clusters: what a reader takes for one character, such as a letter with its accents. */
final class GraphemeKernels {
    private static final Pattern CLUSTER = Pattern.compile("\\X");

    private final Scratch scratch = new Scratch();

    /** Where each cluster of the current row starts, and last where the text ends. */
    private int[] bounds = new int[0];

    private int count;

    private GraphemeKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("length_grapheme", onClusters((clusters, row) -> row.setLong(clusters.count)));
        catalog.addScalar("reverse", call -> Row.kernel(new GraphemeKernels()::reverse));
        catalog.addScalar("substring_grapheme", onClusters((clusters, row) -> {
            long offset = SubstringKernels.checkPosition(row.getLong(1));
            long length = SubstringKernels.checkPosition(row.getLong(2, SubstringKernels.MAX_POSITION));
            long anchor = offset >= 0 ? offset - 1 : clusters.count + offset;
            clusters.keep(row, Math.min(anchor, anchor + length), Math.max(anchor, anchor + length));
        }));
        catalog.addScalar("left_grapheme", onClusters((clusters, row) -> {
            long wanted = row.getLong(1);
            clusters.keep(row, 0, wanted >= 0 ? SubstringKernels.checkPosition(wanted) : clusters.count + wanted);
        }));
        catalog.addScalar("right_grapheme", onClusters((clusters, row) -> {
            long wanted = row.getLong(1);
            clusters.keep(
                    row, wanted >= 0 ? clusters.count - wanted : -Math.max(wanted, -Long.MAX_VALUE), clusters.count);
        }));
    }

    private static Function<KernelCall, ScalarKernel> onClusters(BiConsumer<GraphemeKernels, Row> body) {
        return call -> {
            GraphemeKernels clusters = new GraphemeKernels();
            return Row.kernel(row -> {
                clusters.split(row);
                body.accept(clusters, row);
            });
        };
    }

    private void split(Row row) {
        byte[] data = row.data(0);
        int end = row.end(0);
        bounds = scratch.ints(row.length(0) + 1);
        count = 0;
        // DuckDB takes ASCII text a byte at a time, which parts CR from LF.
        boolean isAscii = Utf8.isAscii(data, row.start(0), end);
        for (int at = row.start(0); at < end; at += Utf8.width(data[at])) {
            if (!isAscii && !standsAlone(Utf8.codePointAt(data, at))) {
                splitByRules(row);
                return;
            }
            bounds[count++] = at;
        }
        bounds[count] = end;
    }

    /** The letters of the Latin, Greek and Cyrillic scripts, kana and ideographs, none of which joins another. */
    private static boolean standsAlone(int letter) {
        return letter < 0x300
                ? letter != '\r'
                : (letter >= 0x370 && letter <= 0x482)
                        || (letter >= 0x3041 && letter <= 0x3096)
                        || (letter >= 0x30A0 && letter <= 0x30FF)
                        || (letter >= 0x4E00 && letter <= 0x9FFF);
    }

    private void splitByRules(Row row) {
        String text = row.getString(0);
        count = 0;
        bounds[0] = row.start(0);
        for (Matcher cluster = CLUSTER.matcher(text); cluster.find(); count++) {
            bounds[count + 1] = Utf8.forward(
                    row.data(0), bounds[count], row.end(0), text.codePointCount(cluster.start(), cluster.end()));
        }
    }

    private void keep(Row row, long from, long to) {
        int first = (int) Math.max(0, Math.min(from, count));
        row.setView(0, bounds[first], bounds[(int) Math.max(first, Math.min(to, count))]);
    }

    private void reverse(Row row) {
        boolean isAscii = Utf8.isAscii(row.data(0), row.start(0), row.end(0));
        if (!isAscii) {
            split(row);
        }
        row.writeBytes(out -> {
            int length = row.length(0);
            int to = out.extend(length);
            byte[] source = row.data(0);
            byte[] target = out.bytes();
            if (isAscii) {
                for (int index = 0, last = row.end(0) - 1; index < length; index++) {
                    target[to + index] = source[last - index];
                }
                return;
            }
            for (int cluster = count - 1; cluster >= 0; cluster--) {
                for (int at = bounds[cluster]; at < bounds[cluster + 1]; at++) {
                    target[to++] = source[at];
                }
            }
        });
    }
}
