package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Functions that count in grapheme clusters: what a reader takes for one character, such as a letter with its accents. */
final class GraphemeKernels {
    private static final Pattern CLUSTER = Pattern.compile("\\X");

    /** DuckDB takes ASCII text a byte at a time, which parts CR from LF. */
    private static final Pattern BYTE = Pattern.compile("(?s).");

    private GraphemeKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar(
                "length_grapheme", Row.each(row -> row.setLong(clusters(row).size())));
        catalog.addScalar("reverse", Row.each(GraphemeKernels::reverse));
        catalog.addScalar("substring_grapheme", Row.each(row -> {
            List<String> clusters = clusters(row);
            long offset = SubstringKernels.checkPosition(row.getLong(1));
            long length = SubstringKernels.checkPosition(row.getLong(2, SubstringKernels.MAX_POSITION));
            long anchor = offset >= 0 ? offset - 1 : clusters.size() + offset;
            write(row, clusters, Math.min(anchor, anchor + length), Math.max(anchor, anchor + length));
        }));
        catalog.addScalar("left_grapheme", Row.each(row -> {
            List<String> clusters = clusters(row);
            long count = row.getLong(1);
            write(row, clusters, 0, count >= 0 ? SubstringKernels.checkPosition(count) : clusters.size() + count);
        }));
        catalog.addScalar("right_grapheme", Row.each(row -> {
            List<String> clusters = clusters(row);
            long count = row.getLong(1);
            write(
                    row,
                    clusters,
                    count >= 0 ? clusters.size() - count : -Math.max(count, -Long.MAX_VALUE),
                    clusters.size());
        }));
    }

    private static List<String> clusters(Row row) {
        return (Utf8.isAscii(row.data(0), row.start(0), row.end(0)) ? BYTE : CLUSTER)
                .matcher(row.getString(0))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static void write(Row row, List<String> clusters, long from, long to) {
        row.writeBytes(out -> LongStream.range(Math.max(from, 0), Math.min(to, clusters.size()))
                .forEach(index -> out.append(clusters.get((int) index))));
    }

    private static void reverse(Row row) {
        row.writeBytes(out -> {
            if (Utf8.isAscii(row.data(0), row.start(0), row.end(0))) {
                byte[] data = row.data(0);
                int start = row.start(0);
                for (int at = row.end(0) - 1; at >= start; at--) {
                    out.append(data[at]);
                }
            } else {
                List<String> clusters = new ArrayList<>(clusters(row));
                Collections.reverse(clusters);
                clusters.forEach(out::append);
            }
        });
    }
}
