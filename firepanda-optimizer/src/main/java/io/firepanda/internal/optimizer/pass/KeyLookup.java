package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.KeyedSource;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a scan whose filters give a whole key into the rows that the table's index finds.
 *
 * <p>Valid because a plan reads one version of a table. The filters stay, above those rows. Runs after pushdown, which brings the
 * filters to the scan, and before any pass that would sample the table.
 */
final class KeyLookup extends Pass {
    /** Each value that is found becomes a constant, which costs far more than a scan spends on a row. */
    private static final int MAX_KEYS = 64;

    KeyLookup(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::lookUp);
    }

    private NodeId lookUp(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Get get
                && get.source() instanceof Source.Stored stored
                && stored.data() instanceof KeyedSource table)) {
            return id;
        }
        for (List<Integer> key : table.keys()) {
            List<List<Value>> wanted = Lists.map(key, column -> valuesOf(get, column));
            int count = wanted.get(0).size();
            if (count > 0
                    && count <= (wanted.size() == 1 ? MAX_KEYS : 1)
                    && wanted.stream().allMatch(values -> values.size() == count)) {
                Vector[] found = table.lookUp(
                        key, wanted.stream().map(KeyLookup::vectorOf).toArray(Vector[]::new), get.columns());
                List<List<ExprId>> rows = IntStream.range(0, found[0].size())
                        .mapToObj(row -> Stream.of(found)
                                .map(column -> exprs.constant(Value.at(column, row)))
                                .toList())
                        .toList();
                return arena.filter(arena.add(new PlanNode.Values(get.schema(), rows)), get.filters());
            }
        }
        return id;
    }

    /** The constants that a filter allows a column, or none if no filter names any. */
    private List<Value> valuesOf(PlanNode.Get get, int position) {
        int index = get.columns().indexOf(position);
        for (ExprId filter : index < 0 ? List.<ExprId>of() : get.filters()) {
            BoundExpr test = exprs.get(filter);
            List<ExprId> operands = test.children();
            if ((test instanceof BoundExpr.InList
                            || (test instanceof BoundExpr.Comparison comparison && comparison.op() == CompareOp.EQUAL))
                    && operands.get(0).equals(exprs.column(get.schema().get(index)))
                    && operands.stream().skip(1).allMatch(operand -> exprs.constantValue(operand) != null)) {
                return operands.stream()
                        .skip(1)
                        .map(operand -> requireNonNull(exprs.constantValue(operand)))
                        .toList();
            }
        }
        return List.of();
    }

    private static Vector vectorOf(List<Value> values) {
        Vector vector = Vector.of(values.get(0).type());
        values.forEach(value -> vector.set(vector.addRow(), value.payload()));
        return vector;
    }
}
