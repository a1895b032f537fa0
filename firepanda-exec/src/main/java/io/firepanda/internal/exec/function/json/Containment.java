package io.firepanda.internal.exec.function.json;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.exec.kernel.Row;
import java.util.Arrays;

/** {@code json_contains}: whether some value of one document, at any depth, covers all of another. */
final class Containment {
    private static final int WORK_PER_COMPARISON = 16;

    private final JsonDocument whole = new JsonDocument();
    private final JsonDocument sought = new JsonDocument();
    private final Checkpoint checkpoint = new Checkpoint();

    void test(Row row) {
        JsonKernels.parse(whole, row, 0);
        JsonKernels.parse(sought, row, 1);
        row.setBoolean(contains(0));
    }

    private boolean contains(int value) {
        boolean found = covers(value, 0);
        for (int member = whole.firstMember(value);
                !found && member < whole.next(value);
                member = whole.nextMember(value, member)) {
            found = contains(member);
        }
        return found;
    }

    private boolean covers(int value, int part) {
        if (value == JsonDocument.ABSENT || whole.kind(value) != sought.kind(part)) {
            return false;
        }
        checkpoint.spend(WORK_PER_COMPARISON);
        return switch (sought.kind(part)) {
            case ARRAY, OBJECT -> coversMembers(value, part);
            default -> Arrays.equals(whole.text(value), sought.text(part));
        };
    }

    private boolean coversMembers(int value, int part) {
        boolean isArray = sought.kind(part) == JsonDocument.Kind.ARRAY;
        boolean all = true;
        for (int member = sought.firstMember(part);
                all && member < sought.next(part);
                member = sought.nextMember(part, member)) {
            all = isArray
                    ? anyElementCovers(value, member)
                    : covers(whole.member(value, sought.text(member - 1)), member);
        }
        return all;
    }

    private boolean anyElementCovers(int array, int part) {
        boolean found = false;
        for (int element = whole.firstMember(array);
                !found && element < whole.next(array);
                element = whole.nextMember(array, element)) {
            checkpoint.spend(1);
            found = covers(element, part);
        }
        return found;
    }
}
