package io.firepanda.internal.frame;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.Session;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.Supplier;

/** Queries that start from files. */
public final class FileScans {
    private FileScans() {}

    /** A scan of files that are already open. */
    public static Query of(Session session, FileSource source) {
        return Query.of(session, stored(source), source.schema(), warningsOf(source));
    }

    /** A scan whose schema is found now. Each run expands its folders and globs again, and requires that schema. */
    public static Query listedOnEachRun(Session session, FileReference files) {
        FileSource first = hinting(
                files.format(),
                () -> session.call(operation -> operation.catalog().open(files)));
        Schema schema = first.schema();
        Relation scan = new Relation.Loaded(environment -> reopen(files, schema, environment));
        return Query.of(session, scan, schema, warningsOf(first));
    }

    /** Opens files for a Java caller, whose errors then name the methods that set options. */
    public static <T> T hinting(String format, Supplier<T> opening) {
        try {
            return opening.get();
        } catch (DataException e) {
            String hinted = OptionHints.forJava(String.valueOf(e.getMessage()), format);
            throw hinted.equals(e.getMessage()) ? e : new DataException(hinted, e);
        }
    }

    private static Dependencies warningsOf(FileSource source) {
        return Dependencies.warning(Lists.map(
                source.warnings(),
                warning -> OptionHints.forJava(warning, source.reference().format())));
    }

    private static LogicalPlan reopen(FileReference files, Schema expected, Environment environment) {
        FileSource source = environment.open(files);
        if (!source.schema().equals(expected)) {
            throw new DataException("Cannot read " + String.join(", ", files.paths())
                    + ": it has changed since the query was made. The columns were " + expected + " and are now "
                    + source.schema());
        }
        return new PlanBuilder(environment, List.of()).build(stored(source));
    }

    private static Relation stored(FileSource source) {
        return new Relation.Stored(new Source.Stored(source, null));
    }
}
