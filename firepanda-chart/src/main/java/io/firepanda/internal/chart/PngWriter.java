package io.firepanda.internal.chart;

import io.firepanda.errors.UnsupportedFeatureException;
import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.RenderingHints;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.AttributedString;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints a picture with Java 2D and the machine's fonts, and encodes it as PNG. */
public final class PngWriter {
    private PngWriter() {}

    public static byte[] write(Picture picture) {
        BufferedImage image = new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = canvas(image);
        try {
            canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
            canvas.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
            picture.layers().forEach(layer -> paint(layer, canvas));
            picture.texts().forEach(text -> paint(text, canvas));
        } finally {
            canvas.dispose();
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        // Given a plain stream, ImageIO would buffer it in a temporary file.
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    /** Java 2D starts on its first use. What it throws without fonts, their libraries or the display differs between JDKs. */
    private static Graphics2D canvas(BufferedImage image) {
        try {
            Graphics2D canvas = image.createGraphics();
            canvas.getFontMetrics().stringWidth("0");
            return canvas;
        } catch (AWTError | InternalError | LinkageError | RuntimeException e) {
            throw new UnsupportedFeatureException(
                    "PNG is not supported here, since Java 2D cannot start: " + e
                            + ". It needs fontconfig and a font, and DISPLAY must be unset or reachable. SVG needs none of them.",
                    e);
        }
    }

    private static void paint(Picture.Layer layer, Graphics2D canvas) {
        canvas.setColor(layer.color());
        if (layer.strokeWidth() == 0) {
            canvas.fill(layer.path());
        } else {
            canvas.setStroke(new BasicStroke(layer.strokeWidth(), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            canvas.draw(layer.path());
        }
    }

    private static void paint(Picture.Text text, Graphics2D canvas) {
        TextLayout line = new TextLayout(inFonts(text).getIterator(), canvas.getFontRenderContext());
        float start = switch (text.anchor()) {
            case START -> 0;
            case MIDDLE -> -line.getAdvance() / 2;
            case END -> -line.getAdvance();
        };
        AffineTransform saved = canvas.getTransform();
        canvas.translate(text.x(), text.y());
        canvas.rotate(Math.toRadians(text.degrees()));
        canvas.setColor(text.color());
        line.draw(canvas, start, (float) (Picture.Text.BASELINE * text.size()));
        canvas.setTransform(saved);
    }

    /** Gives each character a font that has it, where Java 2D would paint an empty box. */
    private static AttributedString inFonts(Picture.Text text) {
        String content = text.content();
        Font usual = new Font(Font.SANS_SERIF, Font.PLAIN, text.size());
        AttributedString styled = new AttributedString(content, Map.of(TextAttribute.FONT, usual));
        for (int index = 0; index < content.length(); index = content.offsetByCodePoints(index, 1)) {
            int point = content.codePointAt(index);
            if (!usual.canDisplay(point)) {
                Font other = Stream.of(GraphicsEnvironment.getLocalGraphicsEnvironment()
                                .getAllFonts())
                        .filter(font -> font.canDisplay(point))
                        .findFirst()
                        .orElseThrow(() -> new UnsupportedFeatureException(String.format(
                                Locale.ROOT,
                                "The label \"%s\" is not supported in PNG here, since no installed font has U+%04X. Install one, or save as SVG.",
                                content,
                                point)));
                styled.addAttribute(
                        TextAttribute.FONT,
                        other.deriveFont((float) text.size()),
                        index,
                        index + Character.charCount(point));
            }
        }
        return styled;
    }
}
