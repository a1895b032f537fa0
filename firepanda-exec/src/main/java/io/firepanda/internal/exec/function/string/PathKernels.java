package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Takes file paths apart, as text. Both kinds of slash separate, unless an argument names one. */
final class PathKernels {
    private PathKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar(
                "parse_path",
                onPath(row -> row.writeList(out -> components(row).forEach(part -> out.set(out.addRow(), part)))));
        catalog.addScalar("parse_dirname", onPath(row -> {
            int[] cuts = cuts(row);
            row.setString(cuts.length == 0 ? "" : row.getString(0).substring(0, Math.max(cuts[0], 1)));
        }));
        catalog.addScalar("parse_dirpath", onPath(row -> {
            int cut = lastCut(row);
            row.setString(
                    cut == 0 && row.length(0) == 1
                            ? row.getString(0)
                            : row.getString(0).substring(0, Math.max(cut, 0)));
        }));
        catalog.addScalar("parse_filename", onPath(row -> {
            String name = row.getString(0).substring(lastCut(row) + 1);
            boolean trimsExtension = row.argumentCount() > 1
                    && row.argument(1) instanceof LongVector
                    && !row.isNull(1)
                    && row.getLong(1) != 0;
            row.setString(trimsExtension && name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name);
        }));
    }

    private static Function<KernelCall, ScalarKernel> onPath(Consumer<Row> body) {
        return call -> Row.strictIn(1, body);
    }

    private static int[] cuts(Row row) {
        int last = row.argumentCount() - 1;
        String separators = switch (last > 0 && row.argument(last) instanceof BytesVector && !row.isNull(last)
                ? row.getString(last)
                : "") {
            case "system" -> File.separator;
            case "forward_slash" -> "/";
            case "backslash" -> "\\";
            default -> "/\\";
        };
        String path = row.getString(0);
        return IntStream.range(0, path.length())
                .filter(at -> separators.indexOf(path.charAt(at)) >= 0)
                .toArray();
    }

    private static int lastCut(Row row) {
        return Arrays.stream(cuts(row)).max().orElse(-1);
    }

    /** A leading separator is a component: the root. */
    private static List<String> components(Row row) {
        String path = row.getString(0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int cut : cuts(row)) {
            parts.add(path.substring(start, Math.max(cut, 1)));
            start = cut + 1;
        }
        parts.add(path.substring(start));
        parts.removeIf(String::isEmpty);
        return parts;
    }
}
