package io.firepanda.internal.exec.function.json;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonPath;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.exec.kernel.Row;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of {@code json_each} and {@code json_tree} for a document, as a list of structs. */
final class Nodes {
    private final JsonDocument document = new JsonDocument();
    private final boolean isTree;

    Nodes(boolean isTree) {
        this.isTree = isTree;
    }

    void list(Row row) {
        String path = JsonPath.asJsonPath(row.getString(1, "$"));
        if (path == null || JsonPath.of(path).hasWildcard()) {
            throw new DataException("json_each and json_tree take a JSON path that starts with $, and has no wildcard");
        }
        int root = JsonPath.of(path).find(JsonKernels.parse(document, row, 0));
        row.writeList(out -> {
            if (root != JsonDocument.ABSENT && (isTree || !document.isContainer(root))) {
                add(null, root, JsonDocument.ABSENT, path, path, out.asStruct());
            }
            if (root != JsonDocument.ABSENT) {
                addMembers(root, path, out.asStruct(), row.checkpoint());
            }
        });
    }

    private void addMembers(int container, String path, StructVector out, Checkpoint checkpoint) {
        boolean isObject = document.kind(container) == JsonDocument.Kind.OBJECT;
        int position = 0;
        for (int member = document.firstMember(container);
                member < document.next(container);
                member = document.nextMember(container, member)) {
            checkpoint.step();
            String key = isObject
                    ? new String(document.text(member - 1), StandardCharsets.UTF_8)
                    : Integer.toString(position++);
            String own = path + (isObject ? JsonPath.step(key) : "[" + key + "]");
            add(key, member, isTree ? container : JsonDocument.ABSENT, own, path, out);
            if (isTree) {
                addMembers(member, own, out, checkpoint);
            }
        }
    }

    private void add(@Nullable String key, int value, int parent, String fullKey, String path, StructVector out) {
        ByteBuilder json = new ByteBuilder();
        JsonText.write(document, value, json);
        out.set(
                out.addRow(),
                Arrays.<@Nullable Object>asList(
                        key,
                        json.toString(),
                        JsonText.typeName(document, value),
                        document.isContainer(value) || document.kind(value) == JsonDocument.Kind.NULL
                                ? null
                                : json.toString(),
                        BigInteger.valueOf(value),
                        parent == JsonDocument.ABSENT ? null : BigInteger.valueOf(parent),
                        fullKey,
                        path));
    }
}
