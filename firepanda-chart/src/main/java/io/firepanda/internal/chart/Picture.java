package io.firepanda.internal.chart;

import java.awt.Color;
import java.awt.geom.Path2D;
import java.util.List;

/** Shapes and texts in pixels, in the order in which they are painted, the texts last. */
public record Picture(int width, int height, List<Layer> layers, List<Text> texts) {
    /** A path that is stroked with round ends, or filled if {@code strokeWidth} is zero. */
    record Layer(Path2D path, Color color, float strokeWidth) {}

    /** Which part of a text is at its x. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /** One line whose vertical middle is at y, turned clockwise around its anchor by so many degrees. */
    record Text(String whole, double room, double x, double y, Anchor anchor, int degrees, int size, Color color) {
        /** How far the baseline is below the middle, as a share of the size. */
        static final double BASELINE = 0.35;

        /** What is shown: the whole text, or as much as has room. */
        String content() {
            return Labels.fitted(whole, size, room);
        }
    }
}
