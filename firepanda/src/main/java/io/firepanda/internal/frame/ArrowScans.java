package io.firepanda.internal.frame;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.ipc.ArrowSource;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.Session;
import io.firepanda.types.Schema;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/** Queries that start from a caller's Arrow vectors. */
public final class ArrowScans {
    private ArrowScans() {}

    /** A scan whose schema is found now. Each run reads the rows that the root has then, and requires that schema. */
    public static Query of(Session session, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        boolean exactTypes = session.configuration().settings().exactTypes();
        Schema schema = session.call(
                operation -> ArrowSource.of(root, dictionaries, exactTypes).schema());
        Relation scan = new Relation.Loaded(environment -> {
            ArrowSource source = ArrowSource.of(root, dictionaries, exactTypes);
            if (!source.schema().equals(schema)) {
                throw new DataException("Cannot read the Arrow vectors: they have changed since the query was made."
                        + " The columns were " + schema + " and are now " + source.schema());
            }
            return new PlanBuilder(environment, List.of()).build(new Relation.Stored(new Source.Stored(source, null)));
        });
        return Query.of(session, scan, schema, Dependencies.NONE);
    }
}
