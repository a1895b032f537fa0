package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;

/** A resolved FROM item. The node may have more columns than have names. */
record Rows(NodeId node, Namespace names) {
    static Rows of(String table, LogicalPlan plan) {
        return new Rows(
                plan.root(),
                Namespace.of(
                        table,
                        plan.names(),
                        plan.arena().exprs().columns(plan.arena().schema(plan.root()))));
    }
}
