package io.firepanda.internal.plan.lower;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.SortKey;
import java.util.List;

/**
 * A correlated subtree, computed for all values of a domain at once. It has the original's columns, and may have more.
 *
 * @param domain the columns that tell which outer values a row belongs to, in the order of {@link Domain#outer}
 * @param order over columns of the node, the order that the rows of one outer value are meant to be in. Nothing has
 *     sorted them yet, since only a limit or an order-sensitive function above would notice
 */
record DecorrelatedTree(NodeId node, List<Column> domain, List<SortKey> order) {
    DecorrelatedTree(NodeId node, List<Column> domain) {
        this(node, domain, List.of());
    }

    DecorrelatedTree with(NodeId other) {
        return new DecorrelatedTree(other, domain, order);
    }
}
