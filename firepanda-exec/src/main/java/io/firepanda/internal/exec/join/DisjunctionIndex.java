package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Serves an OR that has an equality in each of its branches, with a hash index for each. */
final class DisjunctionIndex implements CandidateIndex {
    private static final JoinOperands.Encoding HASH =
            (values, count, words) -> Keys.hash(new Vector[] {values}, 0, count, words);

    private final JoinOperands operands;
    private final List<Branch> branches;

    private record Branch(ExprId probeKey, LongVector buildHashes, JoinIndex index) {}

    private DisjunctionIndex(JoinOperands operands, List<Branch> branches) {
        this.operands = operands;
        this.branches = branches;
    }

    /** An index for the first such OR among the conjuncts of a join without hash keys, or null. */
    static @Nullable DisjunctionIndex of(List<ExprId> conjuncts, JoinOperands operands, RowRanges runs) {
        ExprArena exprs = operands.execution().exprs();
        for (ExprId conjunct : conjuncts) {
            List<ExprId> terms = exprs.disjuncts(conjunct);
            List<BoundExpr.Comparison> keys = terms.stream()
                    .flatMap(term -> exprs.conjuncts(term).stream()
                            .map(operands::comparison)
                            .filter(Objects::nonNull)
                            .filter(test -> test.op() == CompareOp.EQUAL)
                            .limit(1))
                    .toList();
            if (keys.size() == terms.size()) {
                return build(keys, operands, runs);
            }
        }
        return null;
    }

    private static @Nullable DisjunctionIndex build(
            List<BoundExpr.Comparison> keys, JoinOperands operands, RowRanges runs) {
        List<Branch> branches = new ArrayList<>();
        for (BoundExpr.Comparison key : keys) {
            LongVector hashes = operands.ofBuild(key.right(), HASH);
            if (hashes == null) {
                return null;
            }
            branches.add(new Branch(
                    key.left(),
                    hashes,
                    new JoinIndex(hashes, true, null, runs, operands.build().memory())));
        }
        return new DisjunctionIndex(operands, branches);
    }

    @Override
    public Cursor newCursor() {
        return new Search();
    }

    private final class Search implements Cursor {
        private final List<JoinOperands.Operand> keys =
                Lists.map(branches, branch -> operands.ofProbe(branch.probeKey(), HASH));
        private final int[][] firstRows = new int[branches.size()][0];
        private final Scratch scratch = new Scratch();
        private int row;
        private int branch;
        private int match;

        @Override
        public boolean open(Batch probe) {
            for (int index = 0; index < firstRows.length; index++) {
                if (!keys.get(index).read(probe)) {
                    return false;
                }
                firstRows[index] = Vector.grown(firstRows[index], probe.size());
                branches.get(index).index().findFirst(keys.get(index).words(), probe.size(), firstRows[index], scratch);
            }
            return true;
        }

        @Override
        public void seek(int probeRow, int first) {
            row = probeRow;
            branch = 0;
            match = firstRows[0][row];
        }

        @Override
        public int fill(int[] buildRows, int from, int to) {
            int filled = from;
            while (filled < to && (match >= 0 || branch + 1 < firstRows.length)) {
                if (match < 0) {
                    match = firstRows[++branch][row];
                } else {
                    buildRows[filled] = match;
                    filled += isInEarlierBranch() ? 0 : 1;
                    match = branches.get(branch).index().next(match);
                }
            }
            return filled;
        }

        private boolean isInEarlierBranch() {
            for (int earlier = 0; earlier < branch; earlier++) {
                LongVector hashes = branches.get(earlier).buildHashes();
                if (firstRows[earlier][row] >= 0
                        && !hashes.isNull(match)
                        && hashes.values()[match] == keys.get(earlier).words().values()[row]) {
                    return true;
                }
            }
            return false;
        }
    }
}
