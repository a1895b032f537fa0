package io.firepanda.chart;

import io.firepanda.Frame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.chart.ChartData;
import io.firepanda.internal.chart.FigureLayout;
import io.firepanda.internal.chart.HeatMapPlot;
import io.firepanda.internal.chart.Page;
import io.firepanda.internal.chart.Picture;
import io.firepanda.internal.chart.Plot;
import io.firepanda.internal.chart.PngWriter;
import io.firepanda.internal.chart.SvgWriter;
import io.firepanda.internal.chart.Variable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An immutable description of a chart. Its frame is read each time that it is drawn, and so must still be open. */
public final class Chart {
    private static final int MIN_SIZE = 240;
    private static final int MAX_SIZE = 4_000;

    private final Plot plot;
    private final Frame<?> frame;
    private final @Nullable Variable by;
    private final Page page;

    Chart(Plot plot, Frame<?> frame, String xLabel, String yLabel) {
        this(plot, frame, null, new Page(800, 500, "", xLabel, yLabel));
    }

    private Chart(Plot plot, Frame<?> frame, @Nullable Variable by, Page page) {
        this.plot = plot;
        this.frame = frame;
        this.by = by;
        this.page = page;
    }

    /** A series for each value of a column, with a legend. A chart has at most 20 series, and a heat map none. */
    public Chart by(String column) {
        if (plot instanceof HeatMapPlot) {
            throw new UnsupportedFeatureException(
                    "Series are not supported in a heat map, whose colours show its values");
        }
        return new Chart(plot, frame, Variable.of(frame, column), page);
    }

    /** A title above the chart. */
    public Chart title(String text) {
        return with(new Page(page.width(), page.height(), text, page.xLabel(), page.yLabel()));
    }

    /** The text under the horizontal axis, in place of the column's name; empty for none. */
    public Chart xLabel(String text) {
        return with(new Page(page.width(), page.height(), page.title(), text, page.yLabel()));
    }

    /** As {@link #xLabel}, for the vertical axis. */
    public Chart yLabel(String text) {
        return with(new Page(page.width(), page.height(), page.title(), page.xLabel(), text));
    }

    /** The size in pixels, each from 240 to 4,000. Without it, a chart is 800 by 500. */
    public Chart size(int width, int height) {
        if (Math.min(width, height) < MIN_SIZE || Math.max(width, height) > MAX_SIZE) {
            throw new BindingException("Each side of a chart is from " + MIN_SIZE + " to " + MAX_SIZE + " pixels, not "
                    + width + " by " + height);
        }
        return with(new Page(width, height, page.title(), page.xLabel(), page.yLabel()));
    }

    /** An {@code svg} element, in which labels are text. It needs no font here, and is the same on every machine. */
    public String toSvg() {
        return SvgWriter.write(picture());
    }

    /**
     * A PNG image.
     *
     * @throws UnsupportedFeatureException if no installed font has the characters of a label
     */
    public byte[] toPng() {
        return PngWriter.write(picture());
    }

    /** Writes SVG or PNG, as the file's name ends. A chart that cannot be drawn leaves an old file as it was. */
    public void save(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".svg") && !name.endsWith(".png")) {
            throw new UnsupportedFeatureException(
                    "The format of " + file + " is not supported: a chart's file ends in .svg or .png");
        } else if (!new ChartData(frame).setting("file_access").equals("true")) {
            throw new FileAccessException("File access is turned off, so " + file + " cannot be written");
        }
        byte[] content = name.endsWith(".svg") ? toSvg().getBytes(StandardCharsets.UTF_8) : toPng();
        try {
            Files.write(file, content);
        } catch (IOException e) {
            throw new FileAccessException("Cannot write " + file + ": " + e, e);
        }
    }

    /** As {@link #save(Path)}, to a local path. */
    public void save(String file) {
        save(Path.of(file));
    }

    private Chart with(Page changed) {
        return new Chart(plot, frame, by, changed);
    }

    private Picture picture() {
        return FigureLayout.of(plot.figure(new ChartData(frame), by, page), page);
    }
}
