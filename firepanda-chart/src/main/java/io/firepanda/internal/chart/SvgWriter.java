package io.firepanda.internal.chart;

import java.awt.Color;
import java.awt.geom.PathIterator;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a picture as SVG. Its texts are text elements, which the viewer sets in its own fonts. */
public final class SvgWriter {
    private SvgWriter() {}

    public static String write(Picture picture) {
        StringWriter svg = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(svg);
            xml.writeStartElement("svg");
            xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
            xml.writeAttribute("width", Integer.toString(picture.width()));
            xml.writeAttribute("height", Integer.toString(picture.height()));
            xml.writeAttribute("viewBox", "0 0 " + picture.width() + " " + picture.height());
            xml.writeAttribute("font-family", "sans-serif");
            xml.writeAttribute("stroke-linecap", "round");
            xml.writeAttribute("stroke-linejoin", "round");
            for (Picture.Layer layer : picture.layers()) {
                xml.writeCharacters("\n");
                write(layer, xml);
            }
            for (Picture.Text text : picture.texts()) {
                xml.writeCharacters("\n");
                write(text, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndElement();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return svg + "\n";
    }

    private static void write(Picture.Layer layer, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeEmptyElement("path");
        xml.writeAttribute("fill", layer.strokeWidth() == 0 ? color(layer.color()) : "none");
        if (layer.strokeWidth() > 0) {
            xml.writeAttribute("stroke", color(layer.color()));
            xml.writeAttribute("stroke-width", number(layer.strokeWidth()));
        }
        if (layer.color().getAlpha() < 255) {
            xml.writeAttribute(
                    "opacity", Double.toString(Math.round(layer.color().getAlpha() / 2.55) / 100.0));
        }
        StringBuilder path = new StringBuilder();
        double[] point = new double[6];
        for (PathIterator steps = layer.path().getPathIterator(null, 0.1); !steps.isDone(); steps.next()) {
            int step = steps.currentSegment(point);
            path.append(
                    step == PathIterator.SEG_CLOSE
                            ? "Z"
                            : (step == PathIterator.SEG_MOVETO ? "M" : "L") + number(point[0]) + " "
                                    + number(point[1]));
        }
        xml.writeAttribute("d", path.toString());
    }

    private static void write(Picture.Text text, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("text");
        xml.writeAttribute("x", number(text.x()));
        xml.writeAttribute("y", number(text.y() + Picture.Text.BASELINE * text.size()));
        if (text.degrees() != 0) {
            xml.writeAttribute(
                    "transform", "rotate(" + text.degrees() + " " + number(text.x()) + " " + number(text.y()) + ")");
        }
        xml.writeAttribute("text-anchor", text.anchor().name().toLowerCase(Locale.ROOT));
        xml.writeAttribute("font-size", Integer.toString(text.size()));
        xml.writeAttribute("fill", color(text.color()));
        xml.writeCharacters(text.content());
        if (!text.content().equals(Labels.printable(text.whole()))) { // A viewer shows this under the pointer.
            xml.writeStartElement("title");
            xml.writeCharacters(Labels.printable(text.whole()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String color(Color color) {
        return String.format(Locale.ROOT, "#%06x", color.getRGB() & 0xFFFFFF);
    }

    /** To a tenth of a pixel. */
    private static String number(double pixels) {
        return BigDecimal.valueOf(Math.round(pixels * 10), 1)
                .stripTrailingZeros()
                .toPlainString();
    }
}
