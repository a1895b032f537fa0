package io.firepanda.internal.chart;

import java.awt.Color;
import java.util.List;

/**
 * What a chart shows, in the units of its data.
 *
 * @param cells the values of a heat map, which are printed where there is room
 */
public record Figure(Axis x, Axis y, List<Mark> marks, Legend legend, List<Cell> cells) {
    Figure(Axis x, Axis y, List<Mark> marks, Legend legend) {
        this(x, y, marks, legend, List.of());
    }

    /** What the colours mean. */
    sealed interface Legend {
        String title();
    }

    /** The names of the series, in the order of the {@link Palette}. */
    record Names(String title, List<String> names) implements Legend {}

    /** The values at the ends of a heat map's colours. */
    record Scale(String title, double min, double max) implements Legend {}

    record Cell(double x, double y, double value, Color background) {}
}
