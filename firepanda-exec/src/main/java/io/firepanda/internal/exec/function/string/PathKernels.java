package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.io.File;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes file paths apart, as text. Both kinds of slash separate, unless an argument names one. */
final class PathKernels {
    private PathKernels() {}

    /** The two bytes that separate, which may be the same. */
    private record Separators(int one, int other) {
        static Separators of(Row row) {
            int last = row.argumentCount() - 1;
            return switch (last > 0 && row.argument(last) instanceof BytesVector && !row.isNull(last)
                    ? row.getString(last)
                    : "") {
                case "system" -> new Separators(File.separatorChar, File.separatorChar);
                case "forward_slash" -> new Separators('/', '/');
                case "backslash" -> new Separators('\\', '\\');
                default -> new Separators('/', '\\');
            };
        }

        /** The first from {@code from} on in a row's path, or the path's end. */
        int next(Row row, int from) {
            byte[] path = row.data(0);
            int at = from;
            for (int end = row.end(0); at < end && path[at] != one && path[at] != other; ) {
                at++;
            }
            return at;
        }

        /** The last in a row's path, or the position before its start. */
        int last(Row row) {
            byte[] path = row.data(0);
            int at = row.end(0) - 1;
            for (int start = row.start(0); at >= start && path[at] != one && path[at] != other; ) {
                at--;
            }
            return at;
        }
    }

    static void register(KernelCatalog catalog) {
        catalog.addScalar("parse_path", onPath(PathKernels::components));
        catalog.addScalar("parse_dirname", onPath(row -> {
            int cut = Separators.of(row).next(row, row.start(0));
            row.setView(0, row.start(0), cut == row.end(0) ? row.start(0) : Math.max(cut, row.start(0) + 1));
        }));
        catalog.addScalar("parse_dirpath", onPath(row -> {
            int cut = Separators.of(row).last(row);
            boolean isRoot = cut == row.start(0) && row.length(0) == 1;
            row.setView(0, row.start(0), isRoot ? row.end(0) : Math.max(cut, row.start(0)));
        }));
        catalog.addScalar("parse_filename", onPath(PathKernels::fileName));
    }

    private static Function<KernelCall, ScalarKernel> onPath(Consumer<Row> body) {
        return call -> Row.strictIn(1, body);
    }

    private static void fileName(Row row) {
        int start = Separators.of(row).last(row) + 1;
        boolean trimsExtension = row.argumentCount() > 1
                && row.argument(1) instanceof LongVector
                && !row.isNull(1)
                && row.getLong(1) != 0;
        int dot = trimsExtension ? new Separators('.', '.').last(row) : -1;
        row.setView(0, start, dot >= start ? dot : row.end(0));
    }

    /** A leading separator is a component: the root. */
    private static void components(Row row) {
        Separators separators = Separators.of(row);
        row.writeList(parts -> {
            for (int start = row.start(0); start < row.end(0); ) {
                int cut = separators.next(row, start);
                int end = Math.max(cut, row.start(0) + 1);
                if (end > start) {
                    parts.asBytes().set(parts.addRow(), row.data(0), start, end - start);
                }
                start = cut + 1;
            }
        });
    }
}
