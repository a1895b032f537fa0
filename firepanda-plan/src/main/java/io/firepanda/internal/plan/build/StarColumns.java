package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.build.Namespace.Entry;
import io.firepanda.internal.plan.build.Namespace.Reach;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns of one star, after its EXCLUDE, REPLACE and RENAME. */
record StarColumns(Context context, Namespace names, ExpressionBinder binder) {
    /** A column of a table or a field of a struct. The sides of a USING join all have the merged column as their value. */
    private record Candidate(String table, String name, Unbound.Name value) {
        boolean isNamedBy(Unbound.Name written) {
            List<String> parts = written.parts();
            return written.last().equalsIgnoreCase(name)
                    && (parts.size() == 1 || parts.get(parts.size() - 2).equalsIgnoreCase(table));
        }

        int indexIn(List<Unbound.Name> list) {
            return IntStream.range(0, list.size())
                    .filter(index -> isNamedBy(list.get(index)))
                    .findFirst()
                    .orElse(-1);
        }
    }

    /** Each column with its name. A merged column stands in the place of its first side that is not excluded. */
    List<Unbound.Aliased> of(Unbound.Star star) {
        List<Candidate> all = candidates(star.qualifier());
        List<Unbound.Name> replaced = Lists.map(star.replace(), replacement -> Unbound.name(replacement.name()));
        List<Unbound.Name> renamed = Lists.map(star.rename(), rename -> (Unbound.Name) rename.input());
        List<Unbound.Name> required = Lists.concat(star.exclude(), replaced);
        requireDistinct(Lists.concat(required, renamed));
        for (Unbound.Name name : required) {
            if (all.stream().noneMatch(candidate -> candidate.isNamedBy(name))) {
                throw missing(name, Lists.map(all, Candidate::name));
            }
        }
        List<Unbound.Aliased> chosen = new ArrayList<>();
        Set<String> merged = new HashSet<>();
        Set<Integer> usedReplacements = new HashSet<>();
        for (Candidate candidate : all) {
            int replacement = candidate.indexIn(replaced);
            String source = candidate.value().parts().get(0);
            if (candidate.indexIn(star.exclude()) >= 0
                    || (!source.equals(candidate.table()) && !merged.add(source))
                    || (replacement >= 0 && !usedReplacements.add(replacement))) {
                continue;
            }
            Unbound.Aliased column = replacement >= 0
                    ? star.replace().get(replacement)
                    : new Unbound.Aliased(candidate.value(), candidate.name());
            int rename = candidate.indexIn(renamed);
            chosen.add(
                    rename < 0
                            ? column
                            : new Unbound.Aliased(
                                    column.input(), star.rename().get(rename).name()));
        }
        return chosen;
    }

    private static void requireDistinct(List<Unbound.Name> mentioned) {
        Set<String> seen = new HashSet<>();
        for (Unbound.Name name : mentioned) {
            if (!seen.add(Identifiers.fold(SqlText.of(name)))) {
                throw new BindingException(
                        "The column " + SqlText.of(name) + " is named twice in EXCLUDE, REPLACE and RENAME");
            }
        }
    }

    static BindingException missing(Unbound.Name name, List<String> known) {
        return new BindingException("There is no column named " + Identifiers.quote(String.join(".", name.parts()))
                + "." + Identifiers.suggestion(name.last(), known));
    }

    private List<Candidate> candidates(List<String> qualifier) {
        if (qualifier.isEmpty()) {
            if (names.physical().isEmpty()) {
                throw new BindingException("A star needs a FROM clause");
            }
            return Lists.map(
                    names.physical(),
                    entry -> candidate(entry, entry.reach() == Reach.QUALIFIED ? entry.mergedInto() : entry.table()));
        }
        int last = qualifier.size() - 1;
        List<Entry> entries = last == 0 || context.environment.isSchema(qualifier.subList(0, last))
                ? names.columnsOf(qualifier.get(last))
                : List.of();
        return entries.isEmpty() ? fields(qualifier) : Lists.map(entries, entry -> candidate(entry, entry.table()));
    }

    private static Candidate candidate(Entry entry, String tableOfValue) {
        return new Candidate(entry.table(), entry.name(), Unbound.name(tableOfValue, entry.name()));
    }

    private List<Candidate> fields(List<String> struct) {
        DataType type = context.exprs.type(binder.bind(new Unbound.Name(struct)).id());
        if (type.kind() != DataType.Kind.STRUCT) {
            throw new BindingException(String.join(".", struct) + " is neither a table nor a struct");
        }
        return Lists.map(
                type.fields(),
                field -> new Candidate(
                        struct.get(0), field.name(), new Unbound.Name(Lists.concat(struct, List.of(field.name())))));
    }
}
