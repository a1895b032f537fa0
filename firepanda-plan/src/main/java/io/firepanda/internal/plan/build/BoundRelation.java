package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;

/** A resolved FROM item. The node may have more columns than have names. */
record BoundRelation(NodeId node, Namespace names) {
    static BoundRelation of(String table, LogicalPlan plan) {
        return new BoundRelation(
                plan.root(),
                Namespace.of(
                        table,
                        plan.names(),
                        plan.arena().exprs().columns(plan.arena().schema(plan.root()))));
    }
}
