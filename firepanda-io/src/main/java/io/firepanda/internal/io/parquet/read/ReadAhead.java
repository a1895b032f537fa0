package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.RangeCache;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.filesystem.RemoteInput;
import io.firepanda.internal.io.filesystem.RemoteInput.Fetch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.parquet.read.RowGroupReader.RowGroupSplit;
import io.firepanda.internal.io.parquet.schema.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the projected chunks of a remote file before one scan's readers come to them: those of a row group side by
 * side, neighbours in one request, and the next row groups early. What an earlier query fetched may still be cached, by chunk. Whatever it has not fetched is read directly.
 */
final class ReadAhead {
    /** Chunks that are nearer than this are fetched together, with what lies between them. */
    private static final int MAX_GAP_BYTES = 1 << 15;

    private static final int MAX_PIECE_BYTES = 2 << 20;
    private static final long MAX_GROUP_BYTES = 16 << 20;
    private static final long MAX_AHEAD_BYTES = 64 << 20;
    private static final int MAX_GROUPS_AHEAD = 64;

    /** Each row group after the first that is opened lets so many more be fetched early, so that a LIMIT wastes little. */
    private static final int GROWTH = 16;

    private final DataFile source;
    private final FileMetaData metadata;
    private final List<Column> columns;
    private final QueryContext context;
    private final Reservation memory;
    private final Map<Integer, Group> early = new HashMap<>();
    private final BitSet planned = new BitSet();
    private int opened;
    private int readers;

    /** One request. */
    private static final class Piece {
        final long start;
        long end;

        /** How far into its chunk it begins, from 0 to 1. Columns are read in step, so that is when it is needed. */
        final double depth;

        /** Its bytes that belong to a chunk and that no reader has taken. A page reader takes each byte once. */
        long unread;

        /** The parts of chunks that it has, until they have been offered to the cache. */
        final List<RangeCache.Range> parts = new ArrayList<>();

        byte @Nullable [] cached;

        @Nullable
        Fetch fetch;

        Piece(long start, double depth) {
            this.start = start;
            this.end = start;
            this.depth = depth;
        }

        int length() {
            return (int) (end - start);
        }
    }

    private record Arrived(byte[] await) implements Fetch {
        @Override
        public void cancel() {}
    }

    ReadAhead(DataFile source, FileMetaData metadata, List<Column> columns, QueryContext context) {
        this.source = source;
        this.metadata = metadata;
        this.columns = columns;
        this.context = context;
        memory = context.memory().reserve("a Parquet scan");
    }

    /** The file as the reader of one row group sees it. The reader closes it when it leaves the group. */
    synchronized Group open(RowGroupSplit split, RemoteInput file) {
        Group group = early.remove(split.index());
        if (group == null) {
            group = plan(split.index(), file);
        }
        group.fetchMore();
        int groupsAhead = Math.min(MAX_GROUPS_AHEAD, GROWTH * Math.min(opened++, MAX_GROUPS_AHEAD));
        long room = Math.min(MAX_AHEAD_BYTES, memory.budget() / 4)
                - early.values().stream().mapToLong(next -> next.held).sum();
        for (int index = split.wanted().nextSetBit(split.index());
                index >= 0 && room > 0 && early.size() < groupsAhead;
                index = split.wanted().nextSetBit(index + 1)) {
            if (!planned.get(index)) {
                Group next = plan(index, file);
                early.put(index, next);
                next.fetchMore();
                room -= next.held;
            }
        }
        return group;
    }

    private Group plan(int index, RemoteInput file) {
        planned.set(index);
        List<ColumnMetaData> chunks = columns.stream()
                .flatMap(column -> column.leaves().stream())
                .map(leaf -> metadata.getRow_groups()
                        .get(index)
                        .getColumns()
                        .get(leaf.index())
                        .getMeta_data())
                .sorted(Comparator.comparingLong(PageReader::startOf))
                .toList();
        TreeMap<Long, Piece> pieces = new TreeMap<>();
        Piece last = null;
        for (ColumnMetaData chunk : chunks) {
            // A damaged footer may put chunks outside the file or over each other, which is for the page reader to
            // report.
            long start = Math.max(PageReader.startOf(chunk), last == null ? 0 : last.end);
            long end = start + Math.min(Math.max(chunk.getTotal_compressed_size(), 0), file.size() - start);
            for (long at = start; at < end; at += MAX_PIECE_BYTES) {
                long stop = Math.min(end, at + MAX_PIECE_BYTES);
                RangeCache.Range part = new RangeCache.Range(source, at, stop);
                byte[] cached = context.memory().ranges().find(part);
                if (last == null
                        || cached != null
                        || last.cached != null
                        || at - last.end > MAX_GAP_BYTES
                        || stop - last.start > MAX_PIECE_BYTES) {
                    last = new Piece(at, (double) (at - start) / (double) (end - start));
                    pieces.put(at, last);
                }
                last.cached = cached;
                last.parts.add(part);
                last.end = stop;
                last.unread += stop - at;
            }
        }
        return new Group(file, pieces);
    }

    synchronized void acquire() {
        readers++;
    }

    /** When the last reader leaves the file, what was fetched in vain is dropped. */
    synchronized void release() {
        if (--readers == 0) {
            early.values().forEach(Group::close);
            early.clear();
            memory.close();
        }
    }

    /** The pieces of one row group. One thread at a time uses it. */
    final class Group implements FileInput {
        private final RemoteInput file;
        private final NavigableMap<Long, Piece> pieces;
        private final Deque<Piece> waiting;
        private long held;

        Group(RemoteInput file, NavigableMap<Long, Piece> pieces) {
            this.file = file;
            this.pieces = pieces;
            waiting = new ArrayDeque<>(pieces.values().stream()
                    .sorted(Comparator.comparingDouble(piece -> piece.depth))
                    .toList());
        }

        void fetchMore() {
            long room = Math.min(
                    MAX_GROUP_BYTES, memory.budget() / (4L * context.settings().threads()));
            while (!waiting.isEmpty() && held + waiting.element().length() <= room) {
                Piece piece = waiting.remove();
                if (piece.unread > 0) {
                    memory.add(piece.length());
                    held += piece.length();
                    piece.fetch =
                            piece.cached != null ? new Arrived(piece.cached) : file.fetch(piece.start, piece.length());
                }
            }
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public boolean read(long position, ByteBuffer target) throws IOException {
            for (long at = position; target.hasRemaining(); ) {
                Map.Entry<Long, Piece> before = pieces.floorEntry(at);
                if (before == null || before.getValue().end <= at) {
                    return file.read(at, target);
                }
                Piece piece = before.getValue();
                int count = (int) Math.min(target.remaining(), piece.end - at);
                if (!copy(piece, at, target.slice(target.position(), count))) {
                    return false;
                }
                target.position(target.position() + count);
                at += count;
                piece.unread -= count;
                if (piece.unread <= 0) {
                    release(piece);
                    fetchMore();
                }
            }
            return true;
        }

        private boolean copy(Piece piece, long position, ByteBuffer target) throws IOException {
            if (piece.fetch == null) {
                return file.read(position, target);
            }
            byte[] bytes = piece.fetch.await();
            if (bytes != null) {
                target.put(bytes, (int) (position - piece.start), target.remaining());
                piece.parts.forEach(
                        part -> context.memory().ranges().keep(part, bytes, (int) (part.start() - piece.start)));
                piece.parts.clear();
            }
            return bytes != null;
        }

        private void release(Piece piece) {
            if (piece.fetch != null) {
                piece.fetch.cancel();
                piece.fetch = null;
                held -= piece.length();
                memory.add(-piece.length());
            }
        }

        @Override
        public void close() {
            pieces.values().forEach(this::release);
        }
    }
}
