package io.firepanda.internal.exec.function.json;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.exec.kernel.Row;

/** {@code json_merge_patch}, as RFC 7396 has it, and {@code json_strip_nulls}. */
final class Patches {
    private final JsonDocument target = new JsonDocument();
    private final JsonDocument patch = new JsonDocument();

    /** A NULL wipes out all before it. Unless both sides are objects, the patch is the result as it stands. */
    void mergeAll(Row row) {
        ByteBuilder merged = null;
        for (int position = 0; position < row.argumentCount(); position++) {
            ByteBuilder next = row.isNull(position) ? null : new ByteBuilder();
            if (next != null
                    && isObject(JsonKernels.parse(patch, row, position), 0)
                    && merged != null
                    && isObject(target.parse(merged.bytes(), 0, merged.length()), 0)) {
                merge(0, 0, next, row.checkpoint());
            } else if (next != null) {
                JsonText.write(patch, 0, next);
            }
            merged = next;
        }
        if (merged == null) {
            row.setNull();
        } else {
            row.out().asBytes().set(row.index(), merged.bytes(), 0, merged.length());
        }
    }

    private static boolean isObject(JsonDocument document, int value) {
        return value != JsonDocument.ABSENT && document.kind(value) == JsonDocument.Kind.OBJECT;
    }

    /** The members that the patch leaves alone come first. */
    private void merge(int old, int change, ByteBuilder out, Checkpoint checkpoint) {
        if (!isObject(patch, change)) {
            JsonText.write(patch, change, out);
            return;
        }
        int first = out.append('{').length();
        if (isObject(target, old)) {
            target.forEachMember(old, member -> {
                checkpoint.spend(patch.size(change));
                if (patch.member(change, target.text(member - 1)) == JsonDocument.ABSENT) {
                    JsonText.write(target, member, key(target, member, first, out));
                }
            });
        }
        patch.forEachMember(change, member -> {
            if (patch.kind(member) != JsonDocument.Kind.NULL) {
                checkpoint.spend(isObject(target, old) ? target.size(old) : 1);
                merge(
                        isObject(target, old) ? target.member(old, patch.text(member - 1)) : JsonDocument.ABSENT,
                        member,
                        key(patch, member, first, out),
                        checkpoint);
            }
        });
        out.append('}');
    }

    private static ByteBuilder key(JsonDocument document, int member, int first, ByteBuilder out) {
        JsonText.write(document, member - 1, out.length() == first ? out : out.append(','));
        return out.append(':');
    }

    /** Arrays keep their nulls. */
    static void withoutNulls(JsonDocument document, int value, ByteBuilder out) {
        if (!document.isContainer(value)) {
            JsonText.write(document, value, out);
            return;
        }
        boolean isObject = isObject(document, value);
        int first = out.append(isObject ? '{' : '[').length();
        document.forEachMember(value, member -> {
            if (!isObject) {
                withoutNulls(document, member, out.length() == first ? out : out.append(','));
            } else if (document.kind(member) != JsonDocument.Kind.NULL) {
                withoutNulls(document, member, key(document, member, first, out));
            }
        });
        out.append(isObject ? '}' : ']');
    }
}
