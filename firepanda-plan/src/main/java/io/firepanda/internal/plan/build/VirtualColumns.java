package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The columns that no star gives: {@code filename} of a scan of files, and {@code rowid} of a table. A scan gets one only if its
 * SELECT has that name.
 */
record VirtualColumns(boolean hasFilename, boolean hasRowId) {
    static final VirtualColumns NONE = new VirtualColumns(false, false);
    private static final String NAME = "filename";
    private static final String ROW_ID = "rowid";

    static VirtualColumns namedIn(Select select) {
        return isNamedIn(select, name -> name.equalsIgnoreCase(NAME) || name.equalsIgnoreCase(ROW_ID))
                ? new VirtualColumns(
                        isNamedIn(select, NAME::equalsIgnoreCase), isNamedIn(select, ROW_ID::equalsIgnoreCase))
                : NONE;
    }

    /** A scan of a table whose last column has its rows' ids. */
    static BoundRelation numbered(String table, LogicalPlan scan, Context context) {
        int width = scan.names().size() - 1;
        List<ExprId> values = context.outputs(scan);
        List<Namespace.Entry> ids = Lists.map(
                List.of(ROW_ID, Relation.Numbered.ROW_ID),
                name -> new Namespace.Entry(table, name, values.get(width), Namespace.Reach.VIRTUAL));
        return new BoundRelation(
                scan.root(),
                Namespace.of(table, scan.names().subList(0, width), values).plus(new Namespace(ids)));
    }

    private static boolean isNamedIn(Select select, Predicate<String> test) {
        return Stream.of(
                        select.items().stream(),
                        Stream.of(select.where(), select.having(), select.qualify()),
                        select.order().stream().map(Ordering::key),
                        select.groupBy().keys().stream())
                .flatMap(part -> part)
                .anyMatch(written -> written != null
                        && written.anyMatch(part -> part instanceof Unbound.Name name && test.test(name.last())));
    }

    /**
     * Opens the files again, with the column. Any other relation is given back, and so are files that have such a
     * column.
     */
    BoundRelation withFilename(BoundRelation relation, Context context) {
        if (!hasFilename
                || !(context.arena.node(relation.node()) instanceof PlanNode.Get get
                        && get.source() instanceof Source.Stored stored
                        && stored.data() instanceof FileSource files)
                || files.schema().indexOf(NAME) >= 0) {
            return relation;
        }
        FileReference given = files.reference();
        Map<String, String> options = new HashMap<>(given.options());
        options.put(NAME, "true");
        FileSource named =
                context.environment.open(new FileReference(given.format(), given.paths(), options, given.fileSystem()));
        BoundRelation all = BoundRelation.of(
                relation.names().star().get(0).table(), new FromBuilder(context).scan(new Source.Stored(named, null)));
        return new BoundRelation(
                all.node(),
                new Namespace(Lists.map(
                        all.names().entries(),
                        entry -> entry.name().equals(NAME)
                                ? new Namespace.Entry(entry.table(), NAME, entry.value(), Namespace.Reach.VIRTUAL)
                                : entry)));
    }
}
