package io.firepanda.internal.chart;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Measures and shortens text without a font, so that a chart is laid out alike everywhere. Widths are those of a wide font. */
final class Labels {
    private static final String ELLIPSIS = "…";
    /** From here on, most characters are East Asian ones or emoji, and as wide as they are high. */
    private static final int FIRST_WIDE = 0x2E80;

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private Labels() {}

    static double width(String text, int size) {
        return size * text.codePoints().mapToDouble(Labels::width).sum();
    }

    static double widest(Stream<String> texts, int size) {
        return texts.mapToDouble(text -> width(text, size)).max().orElse(0);
    }

    /** The text on one line, without what XML cannot hold. */
    static String printable(String text) {
        return NOT_IN_XML.matcher(CONTROL.matcher(text).replaceAll(" ")).replaceAll("\uFFFD");
    }

    /** The printable text, and without its middle if it is too wide: long labels often differ only at one end. */
    static String fitted(String text, int size, double room) {
        String clean = printable(text);
        if (width(clean, size) <= room + 1) {
            return clean;
        }
        int[] points = clean.codePoints().toArray();
        double left = room / size - 1;
        int head = 0;
        int tail = points.length;
        while (head < tail) {
            boolean takesHead = head <= 2 * (points.length - tail);
            left -= width(points[takesHead ? head : tail - 1]);
            if (left < 0) {
                break;
            } else if (takesHead) {
                head++;
            } else {
                tail--;
            }
        }
        return new String(points, 0, head) + ELLIPSIS + new String(points, tail, points.length - tail);
    }

    private static double width(int point) {
        if (Character.getType(point) == Character.NON_SPACING_MARK) {
            return 0;
        } else if (point >= FIRST_WIDE || "mwMW@%…".indexOf(point) >= 0) {
            return 1;
        }
        return " .,:;'!|()-fijlrtI".indexOf(point) >= 0 ? 0.36 : Character.isUpperCase(point) ? 0.73 : 0.64;
    }
}
