package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.format.DataFile;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out the morsels of one file after another. A file is open only from its first morsel until its last reader has left it. */
final class FileSetScan implements Scan {
    private static final int MAX_REPORTS = 3;

    private final List<Part> parts;
    private final int skipped;
    private final int[] columns;
    private final List<ScanPredicate> predicates;
    private final QueryContext context;
    private final List<Visit> visits = new ArrayList<>();

    /** The part whose morsels are being handed out. */
    private int front;

    private int morsels;

    /** The scan of one part, which is null again once it is closed. */
    private static final class Visit {
        @Nullable
        Scan scan;

        int readers;
        String report = "";

        void close() {
            if (scan != null) {
                report = scan.report();
                scan.close();
                scan = null;
            }
        }
    }

    FileSetScan(List<Part> all, int[] columns, List<ScanPredicate> predicates, QueryContext context) {
        this.parts = all.stream()
                .filter(part -> predicates.stream().noneMatch(part::isExcludedBy))
                .toList();
        this.skipped = all.size() - parts.size();
        this.columns = columns;
        this.predicates = predicates;
        this.context = context;
    }

    @Override
    public synchronized int maxWorkers() {
        if (parts.size() == 1) {
            return requireNonNull(visit(0).scan).maxWorkers();
        }
        long rows = parts.stream().mapToLong(part -> part.content().rowCount()).sum();
        return (int) Math.min(rows / MORSEL_ROWS + 1, Integer.MAX_VALUE);
    }

    @Override
    public Reader newReader() {
        return new PartReader();
    }

    @Override
    public synchronized String report() {
        List<String> reports = visits.stream()
                .map(visit -> visit.scan == null ? visit.report : visit.scan.report())
                .filter(report -> !report.isEmpty())
                .toList();
        List<String> shown = new ArrayList<>(reports.subList(0, Math.min(reports.size(), MAX_REPORTS)));
        if (reports.size() > MAX_REPORTS) {
            shown.add("likewise in " + (reports.size() - MAX_REPORTS) + " more files");
        }
        if (skipped > 0) {
            shown.add(0, "skipped " + skipped + " of " + (skipped + parts.size()) + " files");
        }
        return String.join("; ", shown);
    }

    @Override
    public synchronized void close() {
        visits.forEach(Visit::close);
    }

    private Visit visit(int part) {
        if (part == visits.size()) {
            Visit visit = new Visit();
            try {
                visit.scan = parts.get(part).open(columns, predicates, context);
            } catch (UncheckedIOException e) {
                throw failure(part, e);
            }
            visits.add(visit);
        }
        return visits.get(part);
    }

    private FileAccessException failure(int part, UncheckedIOException cause) {
        // An interrupt closes the channel that it meets.
        context.checkCancelled();
        return DataFile.failure("read", parts.get(part).file().name(), requireNonNull(cause.getCause()));
    }

    private final class PartReader implements Reader {
        private int part = -1;
        private @Nullable Reader reader;
        private @Nullable PartBatch batch;

        @Override
        public int nextMorsel() {
            synchronized (FileSetScan.this) {
                for (; front < parts.size(); front++) {
                    if (part != front) {
                        enterFront();
                    }
                    if (requireNonNull(reader).nextMorsel() >= 0) {
                        return morsels++;
                    }
                }
                return -1;
            }
        }

        private void enterFront() {
            if (part >= 0 && --visits.get(part).readers == 0) {
                visits.get(part).close();
            }
            part = front;
            Visit visit = visit(part);
            visit.readers++;
            reader = requireNonNull(visit.scan).newReader();
            batch = parts.get(part).constants().isEmpty() ? null : new PartBatch(parts.get(part), columns);
        }

        @Override
        public @Nullable Batch nextBatch() {
            try {
                Batch stored = requireNonNull(reader).nextBatch();
                return stored == null || batch == null ? stored : batch.around(stored);
            } catch (UncheckedIOException e) {
                throw failure(part, e);
            }
        }
    }
}
