package io.firepanda.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.util.ArrayList;
import java.util.List;
import org.apache.xmlgraphics.java2d.AbstractGraphics2D;
import org.apache.xmlgraphics.java2d.GraphicContext;

/** A canvas that keeps the shapes drawn on it, with those of one colour and stroke joined into one path. It takes no text or image. */
final class ShapeRecorder extends AbstractGraphics2D {
    private final List<Picture.Layer> layers = new ArrayList<>();

    ShapeRecorder() {
        super(false);
        gc = new GraphicContext();
    }

    List<Picture.Layer> layers() {
        return layers;
    }

    @Override
    public void draw(Shape shape) {
        Path2D path = path(((BasicStroke) getStroke()).getLineWidth());
        Shape placed = getTransform().createTransformedShape(shape);
        path.append(
                placed,
                shape instanceof Line2D line
                        && getTransform().transform(line.getP1(), null).equals(path.getCurrentPoint()));
    }

    /** A dot is kept as a line of no length with round ends, which takes a tenth of the text. */
    @Override
    public void fill(Shape shape) {
        if (shape instanceof Ellipse2D dot) {
            Line2D point = new Line2D.Double(dot.getCenterX(), dot.getCenterY(), dot.getCenterX(), dot.getCenterY());
            path((float) dot.getWidth()).append(point.getPathIterator(getTransform()), false);
        } else if (getColor().getAlpha() > 0) {
            path(0).append(shape.getPathIterator(getTransform()), false);
        }
    }

    private Path2D path(float strokeWidth) {
        Picture.Layer last = layers.isEmpty() ? null : layers.get(layers.size() - 1);
        if (last == null || last.strokeWidth() != strokeWidth || !last.color().equals(getColor())) {
            last = new Picture.Layer(new Path2D.Double(), getColor(), strokeWidth);
            layers.add(last);
        }
        return last.path();
    }

    @Override
    public void dispose() {}

    @Override
    public Graphics create() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setXORMode(Color color) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FontMetrics getFontMetrics(Font font) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copyArea(int x, int y, int width, int height, int dx, int dy) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawString(String text, float x, float y) {
        throw new UnsupportedOperationException();
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        throw new UnsupportedOperationException();
    }
}
