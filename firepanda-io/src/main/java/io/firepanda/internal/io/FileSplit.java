package io.firepanda.internal.io;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A split of one file of a set, which is named by its place in the set. */
public record FileSplit(int part, Split range) implements Split {
    private static final int MAX_REMARKS = 3;

    /** The splits of some of a set's {@code total} files, but for those that their paths rule out. */
    public static Splits of(
            List<Integer> candidates,
            int total,
            IntFunction<FilePart> parts,
            List<ScanPredicate> predicates,
            QueryContext context) {
        List<FileSplit> splits = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        int skipped = total - candidates.size();
        for (int index : candidates) {
            context.checkCancelled();
            if (predicates.stream().anyMatch(parts.apply(index)::isExcludedBy)) {
                skipped++;
                continue;
            }
            Splits own = parts.apply(index).splits(predicates, context);
            for (Split range : own.list()) {
                splits.add(new FileSplit(index, range));
            }
            if (!own.remark().isEmpty()) {
                remarks.add(own.remark());
            }
        }
        List<String> shown = new ArrayList<>(remarks.subList(0, Math.min(remarks.size(), MAX_REMARKS)));
        if (remarks.size() > MAX_REMARKS) {
            shown.add("likewise in " + (remarks.size() - MAX_REMARKS) + " more files");
        }
        if (skipped > 0) {
            shown.add(0, "skipped " + skipped + " of " + total + " files");
        }
        return new Splits(splits, String.join("; ", shown));
    }

    /** The same range of the file that has a stamp, which is at another place in its set, or if that is null is gone. */
    public FileSplit in(@Nullable Integer otherPart, String stamp) {
        if (otherPart == null) {
            throw new DataException(
                    "Cannot read " + FileReference.withoutSecrets(stamp.substring(stamp.indexOf(' ') + 1))
                            + ": it has changed since the query began, or is another file on this machine");
        }
        return new FileSplit(otherPart, range);
    }

    @Override
    public long weight() {
        return range.weight();
    }

    @Override
    public boolean isContinuation() {
        return range.isContinuation();
    }
}
