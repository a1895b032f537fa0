package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The virtual column {@code filename} of a scan of files. A scan gets it only if its SELECT has that name. */
final class FilenameColumn {
    private static final String NAME = "filename";

    private FilenameColumn() {}

    static boolean isNamedIn(Select select) {
        return Stream.of(
                        select.items().stream(),
                        Stream.of(select.where(), select.having(), select.qualify()),
                        select.order().stream().map(Ordering::key),
                        select.groupBy().keys().stream())
                .flatMap(part -> part)
                .anyMatch(written -> written != null && written.anyMatch(FilenameColumn::isName));
    }

    private static boolean isName(Unbound part) {
        return part instanceof Unbound.Name name
                && name.parts().get(name.parts().size() - 1).equalsIgnoreCase(NAME);
    }

    /**
     * Opens the files again, with the column. Any other relation is given back, and so are files that have such a
     * column.
     */
    static BoundRelation add(BoundRelation relation, Context context) {
        if (!(context.arena.node(relation.node()) instanceof PlanNode.Get get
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
