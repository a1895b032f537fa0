package io.firepanda.internal.exec.function.json;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.exec.kernel.Row;
import java.util.Arrays;
import java.util.stream.IntStream;

/** {@code json_contains}: whether some value of one document, at any depth, covers all of another. */
final class Containment {
    private final JsonDocument whole = new JsonDocument();
    private final JsonDocument sought = new JsonDocument();
    private final Checkpoint checkpoint = new Checkpoint();

    void test(Row row) {
        JsonKernels.parse(whole, row, 0);
        JsonKernels.parse(sought, row, 1);
        row.setBoolean(contains(0));
    }

    private boolean contains(int value) {
        return covers(value, 0) || members(whole, value).anyMatch(this::contains);
    }

    private boolean covers(int value, int part) {
        checkpoint.step();
        if (value == JsonDocument.ABSENT || whole.kind(value) != sought.kind(part)) {
            return false;
        }
        return switch (sought.kind(part)) {
            case ARRAY ->
                members(sought, part).allMatch(element -> members(whole, value).anyMatch(own -> covers(own, element)));
            case OBJECT ->
                members(sought, part).allMatch(member -> covers(whole.member(value, sought.text(member - 1)), member));
            default -> Arrays.equals(whole.text(value), sought.text(part));
        };
    }

    private static IntStream members(JsonDocument document, int container) {
        return IntStream.iterate(
                document.firstMember(container),
                member -> member < document.next(container),
                member -> document.nextMember(container, member));
    }
}
