package io.firepanda.internal.benchmarks;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Draws a race's ratios as bars, in SVG. */
final class Chart {
    private static final int STEP = 34;
    private static final int LEFT = 44;
    private static final int TOP = 52;
    private static final int HEIGHT = 200;

    private Chart() {}

    static String of(String title, Map<String, Double> ratios) {
        double ceiling = Math.max(1.2, Collections.max(ratios.values()) * 1.1);
        int right = LEFT + STEP * ratios.size();
        StringBuilder svg = new StringBuilder();
        add(
                svg,
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='11' fill='#222'>",
                right + 64,
                TOP + HEIGHT + 28);
        add(svg, "<rect width='100%%' height='100%%' fill='#fff'/>");
        add(svg, "<text x='%d' y='22' font-size='15' font-weight='bold'>%s</text>", LEFT, title);
        add(svg, "<text x='%d' y='40'>firepanda's time over DuckDB's: lower is faster</text>", LEFT);
        for (double level = 0; level < ceiling; level += 0.5) {
            double y = TOP + HEIGHT * (1 - level / ceiling);
            add(svg, "<path d='M%d %.1fH%d' stroke='%s'/>", LEFT, y, right, level == 1 ? "#222" : "#ddd");
            add(svg, "<text x='%d' y='%.1f' text-anchor='end'>%.1f</text>", LEFT - 6, y + 4, level);
        }
        add(svg, "<text x='%d' y='%.1f'>DuckDB</text>", right + 6, TOP + HEIGHT * (1 - 1 / ceiling) + 4);
        int middle = LEFT + STEP / 2;
        for (Map.Entry<String, Double> bar : ratios.entrySet()) {
            double height = HEIGHT * bar.getValue() / ceiling;
            double top = TOP + HEIGHT - height;
            add(svg, "<rect x='%d' y='%.1f' width='24' height='%.1f' fill='#d9480f'/>", middle - 12, top, height);
            add(svg, "<text x='%d' y='%.1f' text-anchor='middle'>%.2f</text>", middle, top - 4, bar.getValue());
            add(svg, "<text x='%d' y='%d' text-anchor='middle'>%s</text>", middle, TOP + HEIGHT + 16, bar.getKey());
            middle += STEP;
        }
        return svg.append("</svg>\n").toString();
    }

    private static void add(StringBuilder svg, String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
