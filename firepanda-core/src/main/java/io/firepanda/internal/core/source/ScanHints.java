package io.firepanda.internal.core.source;

import java.util.List;
import java.util.Map;

/**
 * What a scan may spare itself. It may ignore any of it.
 *
 * @param predicates rows that fail one may be left out
 * @param fields by position in the source's schema, for the structs of which only some fields are read. The others may be NULL
 */
public record ScanHints(List<ScanPredicate> predicates, Map<Integer, FieldSelection> fields) {
    public static final ScanHints NONE = new ScanHints(List.of(), Map.of());

    public FieldSelection fieldsOf(int column) {
        return fields.getOrDefault(column, FieldSelection.WHOLE);
    }
}
