package io.firepanda.internal.session;

import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.html.Html;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.explain.Explain;
import java.util.List;
import java.util.Locale;

/** EXPLAIN ANALYZE as one HTML page, with no script and nothing to fetch. Each operator is drawn above its inputs. */
final class ProfilePage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Query profile</title>
            <style>
            :root { color-scheme: light dark; --line: #8c939d; --heat: #e8590c; }
            body { margin: 24px; font: 14px/1.4 system-ui, sans-serif; }
            h1, h2 { margin: 0 0 4px; font-size: 18px; }
            h2 { margin-top: 32px; font-size: 15px; }
            p { margin: 0; }
            .note { opacity: .7; }
            main, section { width: max-content; min-width: 100%; margin-top: 16px; }
            .branch { display: flex; flex-direction: column; align-items: center; position: relative; padding: 0 8px; }
            .inputs { display: flex; }
            .inputs::before, .inputs > .branch::before, .operator + .operator::before { content: ""; position: absolute; }
            .inputs { margin-top: 10px; position: relative; }
            .inputs::before { left: 50%; top: -10px; height: 10px; border-left: 1px solid var(--line); }
            .inputs > .branch { padding-top: 10px; background: linear-gradient(var(--line) 0 0) 50% 0 / 1px 10px no-repeat; }
            .inputs > .branch::before { top: 0; left: 0; right: 0; border-top: 1px solid var(--line); }
            .inputs > .branch:first-child::before { left: 50%; }
            .inputs > .branch:last-child::before { right: 50%; }
            .operator { position: relative; width: 270px; padding: 8px 10px; border: 1px solid var(--line); border-radius: 6px;
              background: color-mix(in srgb, var(--heat) calc(var(--share) * .4), Canvas); }
            .operator + .operator { margin-top: 16px; }
            .operator + .operator::before { left: 50%; top: -17px; height: 16px; border-left: 1px solid var(--line); }
            .pair { display: flex; justify-content: space-between; gap: 8px; font-variant-numeric: tabular-nums; }
            .bar { height: 4px; margin: 4px 0; background: linear-gradient(90deg, var(--heat) var(--share), #8883 0); }
            code { display: block; max-height: 9em; overflow: auto; overflow-wrap: anywhere; font-size: 12px; }
            </style>
            </head>
            <body>
            <h1>Query profile</h1>
            """;

    private final Optimizer.Result optimized;
    private final PlanArena arena;
    private final Profile profile;
    private final Explain explain;
    private final StringBuilder html = new StringBuilder(HEAD);
    private long totalNanos;

    ProfilePage(Optimizer.Result optimized, Profile profile) {
        this.optimized = optimized;
        this.arena = optimized.plan().arena();
        this.profile = profile;
        this.explain = new Explain(optimized.plan());
    }

    String html() {
        List<NodeId> trees = optimized.plan().trees();
        trees.forEach(tree -> arena.forEachNode(tree, node -> {
            Profile.Measurement measured = profile.of(node);
            totalNanos += measured == null ? 0 : measured.time().toNanos();
        }));
        line(
                "<p class=\"note\">%,.2f ms in all. Rows flow upward. A time is the operator's own, summed over threads.</p>",
                totalNanos / 1e6);
        line("<main>");
        branch(optimized.plan().root());
        line("</main>");
        for (int number = 1; number < trees.size(); number++) {
            line("<section><h2>SHARED %d</h2>", number);
            branch(trees.get(number - 1));
            line("</section>");
        }
        return html.append("</body>\n</html>").toString();
    }

    /** Operators of one input are stacked, not nested: browsers limit how deep elements go. */
    private void branch(NodeId top) {
        line("<div class=\"branch\">");
        List<NodeId> inputs = List.of(top);
        while (inputs.size() == 1) {
            operator(inputs.get(0));
            inputs = arena.node(inputs.get(0)).inputs();
        }
        if (!inputs.isEmpty()) {
            line("<div class=\"inputs\">");
            inputs.forEach(this::branch);
            line("</div>");
        }
        line("</div>");
    }

    private void operator(NodeId node) {
        Profile.Measurement measured = profile.of(node);
        long nanos = measured == null ? 0 : measured.time().toNanos();
        double percent = 100.0 * nanos / Math.max(1, totalNanos);
        String name = Explain.operator(arena.node(node));
        line("<div class=\"operator\" style=\"--share: %.1f%%\">", percent);
        line(
                "<p class=\"pair\"><b>%s</b><span>%,.2f ms, %.0f%%</span></p><div class=\"bar\"></div>",
                name, nanos / 1e6, percent);
        line(
                "<code>%s</code>",
                Html.escape(explain.line(node).substring(name.length()).strip()));
        line(
                "<p class=\"pair\"><b>%s</b><span class=\"note\">estimated %,d</span></p>",
                measured == null
                        ? "not run"
                        : String.format(Locale.ROOT, measured.rows() == 1 ? "%d row" : "%,d rows", measured.rows()),
                optimized.estimatedRows(node));
        if (measured != null && !measured.remark().isEmpty()) {
            line("<p class=\"note\">%s</p>", Html.escape(measured.remark()));
        }
        line("</div>");
    }

    private void line(String format, Object... values) {
        html.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
