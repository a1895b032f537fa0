package io.firepanda.internal.io;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import java.util.ArrayList;
import java.util.List;

/** A split of one file of a set, which is named by its place in the set. */
record FileSplit(int part, Split range) implements Split {
    private static final int MAX_REMARKS = 3;

    /** The splits of the files that their paths do not rule out. */
    static Splits of(List<FilePart> parts, List<ScanPredicate> predicates, QueryContext context) {
        List<FileSplit> splits = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        int skipped = 0;
        for (int index = 0; index < parts.size(); index++) {
            context.checkCancelled();
            if (predicates.stream().anyMatch(parts.get(index)::isExcludedBy)) {
                skipped++;
                continue;
            }
            Splits own = parts.get(index).splits(predicates, context);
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
            shown.add(0, "skipped " + skipped + " of " + parts.size() + " files");
        }
        return new Splits(splits, String.join("; ", shown));
    }

    @Override
    public long weight() {
        return range.weight();
    }
}
