package io.firepanda.internal.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A slot of width 1 for each label. */
record CategoryAxis(List<String> labels) implements Axis {
    @Override
    public double min() {
        return 0;
    }

    @Override
    public double max() {
        return Math.max(1, labels.size());
    }

    @Override
    public List<Tick> ticks(int most) {
        int step = Math.max(1, (labels.size() + most - 1) / most);
        return IntStream.iterate(0, index -> index < labels.size(), index -> index + step)
                .mapToObj(index -> new Tick(index + 0.5, labels.get(index)))
                .toList();
    }

    @Override
    public Axis padded() {
        return this;
    }

    CategoryAxis reversed() {
        List<String> reversed = new ArrayList<>(labels);
        Collections.reverse(reversed);
        return new CategoryAxis(reversed);
    }
}
