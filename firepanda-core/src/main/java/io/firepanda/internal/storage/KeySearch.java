package io.firepanda.internal.storage;

import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for a batch of keys among the rows of one version. */
final class KeySearch {
    private static final long ID_PERIOD = 1L << Integer.SIZE;

    private final TableVersion version;
    private final KeyIndex index;
    private final Vector[] keys;
    private final long[] hashes;

    /** The rows of {@link #keys} that have no NULL. */
    private final int[] rows;

    private int[] candidateRows = new int[1];
    private long[] candidateIds = new long[1];
    private int candidates;
    private int tried;

    KeySearch(TableVersion version, KeyIndex index, Vector[] keys) {
        this.version = version;
        this.index = index;
        this.keys = keys;
        this.hashes = new long[keys[0].size()];
        Keys.hash(keys, 0, hashes.length, hashes);
        int[] all = new int[hashes.length];
        int count = Selections.all(null, all.length, all);
        for (int key = 0; key < keys.length; key++) {
            count = new VectorBatch(keys).selectNulls(key, false, all, count, all);
        }
        this.rows = Arrays.copyOf(all, count);
    }

    /** Enters the keys in the index, as those of the rows with these ids. */
    void addAs(long[] ids) {
        index.add(hashes, ids, rows);
    }

    /**
     * For each key, the id of a row that has it, or -1. The row that {@code own} has at its place, if that is given,
     * does not count.
     */
    long[] find(long @Nullable [] own) {
        long[] found = new long[hashes.length];
        Arrays.fill(found, -1);
        for (int next = 0; next < rows.length; ) {
            candidates = 0;
            tried = 0;
            next = index.probe(hashes, rows, next, (row, lowId) -> consider(row, lowId, own == null ? -1 : own[row]));
            int matches = candidates == 0 ? 0 : confirm(found);
            index.noteFalseCandidates(Math.max(0, tried - matches));
            if (own != null && matches > 0) {
                break;
            }
        }
        return found;
    }

    private void consider(int row, int lowId, long own) {
        for (long id = Integer.toUnsignedLong(lowId); id < version.nextId(); id += ID_PERIOD) {
            tried += id == own ? 0 : 1;
            if (id != own && version.contains(id)) {
                candidateRows = Vector.grown(candidateRows, candidates + 1);
                candidateIds = Vector.grown(candidateIds, candidates + 1);
                candidateRows[candidates] = row;
                candidateIds[candidates++] = id;
            }
        }
    }

    private int confirm(long[] found) {
        int[] places = IntStream.range(0, candidates).toArray();
        int matches = Keys.keepEqual(
                keys,
                candidateRows,
                version.read(index.columns(), Arrays.copyOf(candidateIds, candidates)),
                places,
                candidates);
        for (int match = 0; match < matches; match++) {
            found[candidateRows[match]] = candidateIds[places[match]];
        }
        return matches;
    }
}
