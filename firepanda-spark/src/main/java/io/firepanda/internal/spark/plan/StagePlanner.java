package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks a plan from its root, and gives each node's rows as tasks. The nodes with more to decide have planners of their own. */
final class StagePlanner {
    private final Exchanges exchanges;
    private final PlanArena arena;
    private final Estimates estimates;
    private final KeyFilters keyFilters;
    private final QueryContext statement;
    private final Map<NodeId, Stage> shared = new HashMap<>();

    StagePlanner(Exchanges exchanges, Estimates estimates, JavaCalls functions, QueryContext statement) {
        this.exchanges = exchanges;
        this.arena = exchanges.arena();
        this.estimates = estimates;
        this.keyFilters = new KeyFilters(exchanges, functions);
        this.statement = statement;
    }

    Exchanges exchanges() {
        return exchanges;
    }

    PlanArena arena() {
        return arena;
    }

    Estimates estimates() {
        return estimates;
    }

    KeyFilters keyFilters() {
        return keyFilters;
    }

    QueryContext statement() {
        return statement;
    }

    /** A node's rows with exactly its columns, in their places. */
    Distributed planWhole(NodeId id) {
        return plan(id, arena.columnIds(id)).map(root -> arena.select(root, arena.schema(id)));
    }

    /** A node's rows, with at least those of its columns that are needed above it, in any order. */
    Distributed plan(NodeId id, Set<ColumnId> needed) {
        PlanNode node = arena.node(id);
        boolean definesAll = node instanceof PlanNode.Projection || node instanceof PlanNode.Aggregate;
        Set<ColumnId> below = definesAll ? new HashSet<>() : new HashSet<>(needed);
        arena.expressions(node).forEach(expression -> arena.exprs().collectColumns(expression, below));
        Distributed rows = node.accept(new Rule(id, below));
        Set<ColumnId> unneeded = new HashSet<>(arena.columnIds(rows.root()));
        unneeded.removeAll(needed);
        return rows.with(unneeded, estimates.rows(id));
    }

    /** Has each task run a node of one input on its own rows. */
    Distributed apply(NodeId id, Distributed input) {
        return input.map(root -> arena.replaceInputs(id, List.of(root)));
    }

    /** @param needed the columns that the node's inputs must give */
    private final class Rule implements PlanNode.Visitor<Distributed> {
        private final NodeId id;
        private final Set<ColumnId> needed;

        Rule(NodeId id, Set<ColumnId> needed) {
            this.id = id;
            this.needed = needed;
        }

        private Distributed input() {
            return plan(arena.node(id).inputs().get(0), needed);
        }

        @Override
        public Distributed get(PlanNode.Get node) {
            if (node.source() instanceof Source.Stored stored) {
                return new Scans(exchanges, statement).stored(id, node, stored, estimates.rows(id));
            }
            NodeId definition = ((Source.Shared) node.source()).definition();
            Stage stage = shared.get(definition);
            if (stage == null) {
                stage = exchanges.keep(planWhole(definition));
                shared.put(definition, stage);
            }
            List<ExprId> columns = arena.exprs().columns(Lists.map(node.columns(), stage.columns()::get));
            return exchanges
                    .read(stage)
                    .map(all -> arena.add(new PlanNode.Get(
                            node.schema(), ((PlanNode.Get) arena.node(all)).source(), node.columns(), node.filters())))
                    .renamed(columns, arena.exprs().columns(node.schema()));
        }

        @Override
        public Distributed tableFunction(PlanNode.TableFunction node) {
            return new Scans(exchanges, statement).series(id, node, estimates.rows(id));
        }

        @Override
        public Distributed values(PlanNode.Values node) {
            return Distributed.of(id, 1, node.rows().size());
        }

        @Override
        public Distributed projection(PlanNode.Projection node) {
            return apply(id, input()).renamed(node.expressions(), arena.exprs().columns(node.schema()));
        }

        @Override
        public Distributed filter(PlanNode.Filter node) {
            return apply(id, input());
        }

        @Override
        public Distributed unnest(PlanNode.Unnest node) {
            return apply(id, input());
        }

        @Override
        public Distributed aggregate(PlanNode.Aggregate node) {
            return new GroupStages(StagePlanner.this).aggregate(id, node, input());
        }

        @Override
        public Distributed distinct(PlanNode.Distinct node) {
            return new GroupStages(StagePlanner.this).distinct(id, input());
        }

        @Override
        public Distributed setOp(PlanNode.SetOp node) {
            return new GroupStages(StagePlanner.this).setOp(id, node);
        }

        @Override
        public Distributed window(PlanNode.Window node) {
            return new WindowStages(exchanges).plan(node, input());
        }

        @Override
        public Distributed join(PlanNode.Join node) {
            return new JoinStages(StagePlanner.this, id, node, needed).plan();
        }

        @Override
        public Distributed order(PlanNode.Order node) {
            return node.limit() == 0 ? nothing(node) : new SortStages(exchanges).plan(node, input());
        }

        @Override
        public Distributed limit(PlanNode.Limit node) {
            if (node.limit() == 0) {
                return nothing(node);
            }
            Distributed rows = input();
            if (rows.tasks() > 1 && node.end() != PlanNode.NO_LIMIT) {
                rows = rows.map(root -> arena.add(new PlanNode.Limit(arena.schema(root), root, node.end(), 0)));
            }
            return apply(id, exchanges.inOneTask(rows, "a limit counts the rows of all"));
        }

        private Distributed nothing(PlanNode node) {
            return Distributed.of(arena.add(new PlanNode.Values(node.schema(), List.of())), 1, 0);
        }

        @Override
        public Distributed recursiveCte(PlanNode.RecursiveCte node) {
            return new RecursionStage(StagePlanner.this).plan(id, node);
        }
    }
}
