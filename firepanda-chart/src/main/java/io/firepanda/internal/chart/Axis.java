package io.firepanda.internal.chart;

import java.util.List;

/** A range of positions, and the labels along it. */
sealed interface Axis permits NumberAxis, TimeAxis, CategoryAxis {
    /** The share of the range that is added at each end, so that no mark is cut by the border. */
    double PADDING = 0.025;

    record Tick(double position, String label) {}

    double min();

    double max();

    /** At most about so many ticks, at round positions within the range. */
    List<Tick> ticks(int most);

    Axis padded();

    /** How far along the axis a position is, from 0 to 1. */
    default double share(double position) {
        return (position - min()) / (max() - min());
    }
}
