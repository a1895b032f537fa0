package io.firepanda.internal.chart;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.chart.Picture.Anchor;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Places a figure's plot, axes, legend and titles on a page. */
public final class FigureLayout {
    private static final int MARGIN = 14;
    private static final int GAP = 7;
    private static final int TEXT = 12;
    private static final int TITLE = 16;
    private static final int LINE = 19;
    private static final int SWATCH = 12;
    private static final int MIN_PLOT = 40;
    /** The slant of category labels that do not fit side by side. */
    private static final int SLANT_DEGREES = -45;

    private static final double SLANT = Math.sqrt(0.5);
    private static final int SCALE_STEPS = 40;
    private static final Color INK = new Color(0x2D3339);
    private static final Color GRID = new Color(0xE3E6EA);
    private static final Color BORDER = new Color(0x9AA1A9);

    private final Figure figure;
    private final Page page;
    private final List<Picture.Layer> layers = new ArrayList<>();
    private final List<Picture.Text> texts = new ArrayList<>();
    private final Rectangle2D plot;
    private final boolean slants;
    /** The most that a label of a category or of a series may take. */
    private final double labelRoom;

    private FigureLayout(Figure figure, Page page) {
        this.figure = figure;
        this.page = page;
        labelRoom = Math.min(page.width() * 0.22, page.height() * 0.4);
        double top = MARGIN + (page.title().isEmpty() ? 0 : TITLE + MARGIN);
        double right = page.width() - MARGIN - Math.max(MARGIN, legendWidth());
        double bottom = page.height() - MARGIN - (page.xLabel().isEmpty() ? 0 : LINE) - LINE;
        double left = MARGIN
                + (page.yLabel().isEmpty() ? 0 : LINE)
                + GAP
                + labelWidth(figure.y(), verticalTicks(bottom - top));
        List<String> categories = figure.x() instanceof CategoryAxis axis ? axis.labels() : List.of();
        double widest = Labels.widest(categories.stream(), TEXT);
        slants = (widest + GAP) * categories.size() > right - left;
        if (slants) {
            bottom -= Math.min(labelRoom, widest) * SLANT;
            double overhang = Math.min(labelRoom, Labels.width(categories.get(0), TEXT)) * SLANT;
            left = Math.max(left, GAP + overhang - (right - left) / categories.size() / 3);
        }
        if (Math.min(right - left, bottom - top) < MIN_PLOT) {
            throw new LimitExceededException("The labels leave no room in a chart of " + page.width() + " by "
                    + page.height() + " pixels. Give it a larger size.");
        }
        plot = new Rectangle2D.Double(
                Math.ceil(left), top, Math.floor(right - Math.ceil(left)), Math.floor(bottom - top));
    }

    public static Picture of(Figure figure, Page page) {
        return new FigureLayout(figure, page).picture();
    }

    private Picture picture() {
        add(new Rectangle2D.Double(0, 0, page.width(), page.height()), Color.WHITE, 0);
        if (figure.marks().stream().allMatch(Mark::isEmpty)) {
            text("No data", plot.getCenterX(), plot.getCenterY(), Anchor.MIDDLE, 0, plot.getWidth());
        } else {
            horizontalAxis();
            verticalAxis();
            layers.addAll(MarkRenderer.render(figure, plot));
            cells();
            legend();
        }
        add(plot, BORDER, 1);
        texts.add(new Picture.Text(
                page.title(),
                page.width() - 2 * MARGIN,
                page.width() / 2.0,
                MARGIN + TITLE / 2.0,
                Anchor.MIDDLE,
                0,
                TITLE,
                INK));
        text(page.xLabel(), plot.getCenterX(), page.height() - MARGIN - TEXT / 2.0, Anchor.MIDDLE, 0, plot.getWidth());
        text(page.yLabel(), MARGIN + TEXT / 2.0, plot.getCenterY(), Anchor.MIDDLE, -90, plot.getHeight());
        texts.removeIf(text -> text.whole().isEmpty());
        return new Picture(page.width(), page.height(), layers, texts);
    }

    private void horizontalAxis() {
        for (Axis.Tick tick : horizontalTicks()) {
            double x = x(tick.position());
            boolean hasGrid = !(figure.x() instanceof CategoryAxis);
            if (hasGrid) {
                add(new Line2D.Double(x, plot.getMinY(), x, plot.getMaxY()), GRID, 1);
            }
            add(new Line2D.Double(x, plot.getMaxY(), x, plot.getMaxY() + GAP / 2.0), BORDER, 1);
            if (slants) {
                text(
                        tick.label(),
                        x,
                        plot.getMaxY() + GAP + 2,
                        Anchor.END,
                        SLANT_DEGREES,
                        Math.min(labelRoom, x / SLANT));
            } else {
                double half = Labels.width(tick.label(), TEXT) / 2;
                text(
                        tick.label(),
                        Math.max(half, Math.min(page.width() - half, x)),
                        plot.getMaxY() + GAP + TEXT / 2.0,
                        Anchor.MIDDLE,
                        0,
                        page.width());
            }
        }
    }

    /** As many as have room for their labels. */
    private List<Axis.Tick> horizontalTicks() {
        if (figure.x() instanceof CategoryAxis) {
            return figure.x().ticks(slants ? Math.max(1, (int) (plot.getWidth() / LINE)) : Slots.MAX_SLOTS);
        }
        for (int most = (int) (plot.getWidth() / (3 * LINE)); most > 2; most--) {
            List<Axis.Tick> ticks = figure.x().ticks(most);
            if (IntStream.range(1, ticks.size()).noneMatch(index -> overlap(ticks.get(index - 1), ticks.get(index)))) {
                return ticks;
            }
        }
        return figure.x().ticks(2);
    }

    private boolean overlap(Axis.Tick left, Axis.Tick right) {
        return x(right.position()) - x(left.position())
                < Labels.width(left.label() + right.label(), TEXT) / 2 + 2 * GAP;
    }

    private void verticalAxis() {
        for (Axis.Tick tick : verticalTicks(plot.getHeight())) {
            double y = y(tick.position());
            if (!(figure.y() instanceof CategoryAxis)) {
                add(new Line2D.Double(plot.getMinX(), y, plot.getMaxX(), y), GRID, 1);
            }
            text(
                    tick.label(),
                    plot.getMinX() - GAP,
                    y,
                    Anchor.END,
                    0,
                    figure.y() instanceof CategoryAxis ? labelRoom : page.width());
        }
    }

    private List<Axis.Tick> verticalTicks(double height) {
        return figure.y().ticks(Math.max(3, (int)
                (height / (figure.y() instanceof CategoryAxis ? TEXT + 2 : 2 * LINE))));
    }

    private double labelWidth(Axis axis, List<Axis.Tick> ticks) {
        return axis instanceof CategoryAxis categories
                ? Math.min(labelRoom, Labels.widest(categories.labels().stream(), TEXT))
                : Labels.widest(ticks.stream().map(Axis.Tick::label), TEXT);
    }

    /** A heat map's values, if all fit their cells. */
    private void cells() {
        double widest = Labels.widest(figure.cells().stream().map(cell -> NumberAxis.label(cell.value())), TEXT);
        if (widest + 2 <= plot.getWidth() / figure.x().max()
                && LINE <= plot.getHeight() / figure.y().max()) {
            figure.cells()
                    .forEach(cell -> texts.add(new Picture.Text(
                            NumberAxis.label(cell.value()),
                            widest,
                            x(cell.x()),
                            y(cell.y()),
                            Anchor.MIDDLE,
                            0,
                            TEXT,
                            Palette.textOn(cell.background()))));
        }
    }

    private double legendWidth() {
        List<String> labels = figure.legend() instanceof Figure.Scale scale
                ? scaleTicks(scale).stream().map(Axis.Tick::label).toList()
                : ((Figure.Names) figure.legend()).names();
        double entries = SWATCH + GAP + Math.min(labelRoom, Labels.widest(labels.stream(), TEXT));
        return labels.isEmpty()
                ? 0
                : MARGIN
                        + Math.max(
                                entries,
                                Math.min(labelRoom, Labels.width(figure.legend().title(), TEXT)));
    }

    private void legend() {
        double left = plot.getMaxX() + MARGIN;
        double top = plot.getMinY() + (figure.legend().title().isEmpty() ? 0 : LINE);
        text(figure.legend().title(), left, plot.getMinY() + TEXT / 2.0, Anchor.START, 0, labelRoom);
        if (figure.legend() instanceof Figure.Scale scale) {
            scale(scale, left, top, plot.getMaxY() - top);
        } else if (figure.legend() instanceof Figure.Names legend) {
            double line = Math.min(
                    LINE, (page.height() - top) / Math.max(1, legend.names().size()));
            double swatch = Math.min(SWATCH, line - 1);
            for (int index = 0; index < legend.names().size(); index++) {
                add(new Rectangle2D.Double(left, top + index * line, SWATCH, swatch), Palette.series(index), 0);
                text(
                        legend.names().get(index),
                        left + SWATCH + GAP,
                        top + index * line + swatch / 2,
                        Anchor.START,
                        0,
                        labelRoom);
            }
        }
    }

    private void scale(Figure.Scale scale, double left, double top, double height) {
        for (int step = 0; step < SCALE_STEPS; step++) {
            double value = scale.max() - (scale.max() - scale.min()) * step / (SCALE_STEPS - 1);
            // Each step reaches to the bottom, under the next, so that no seam shows.
            double start = height * step / SCALE_STEPS;
            add(
                    new Rectangle2D.Double(left, top + start, SWATCH, height - start),
                    Palette.heat(value, scale.min(), scale.max()),
                    0);
        }
        for (Axis.Tick tick : scaleTicks(scale)) {
            double share =
                    scale.min() == scale.max() ? 0.5 : (scale.max() - tick.position()) / (scale.max() - scale.min());
            text(tick.label(), left + SWATCH + GAP, top + share * height, Anchor.START, 0, labelRoom);
        }
    }

    private static List<Axis.Tick> scaleTicks(Figure.Scale scale) {
        return NumberAxis.span(scale.min(), scale.max()) == 0
                ? List.of(new Axis.Tick(scale.min(), NumberAxis.label(scale.min())))
                : new NumberAxis(scale.min(), scale.max(), false).ticks(7);
    }

    private double x(double position) {
        return plot.getMinX() + figure.x().share(position) * plot.getWidth();
    }

    private double y(double position) {
        return plot.getMaxY() - figure.y().share(position) * plot.getHeight();
    }

    private void add(Shape shape, Color color, float strokeWidth) {
        layers.add(new Picture.Layer(new Path2D.Double(shape), color, strokeWidth));
    }

    private void text(String content, double x, double y, Anchor anchor, int degrees, double room) {
        texts.add(new Picture.Text(content, room, x, y, anchor, degrees, TEXT, INK));
    }
}
