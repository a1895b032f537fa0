package io.firepanda.internal.chart;

import java.awt.Color;

/** The colours of series and of heat maps. */
final class Palette {
    static final int MAX_SERIES = 20;

    private static final int[] HUES = {
        0x2B6CB0, 0xE8751A, 0x2F9E5B, 0xD13C4B, 0x8057B5, 0x8A5A3C, 0xD967B0, 0x6B7280, 0xB5A511, 0x14A8B8
    };
    private static final int[] SEQUENTIAL = {0xF4F2C2, 0x9AD4A8, 0x3AA6B9, 0x2563A8, 0x1B2559};
    private static final int[] DIVERGING = {0x1F56A0, 0x86B4D8, 0xF3F1EE, 0xE99B7A, 0xB02232};

    private Palette() {}

    /** The second ten are lighter forms of the first. */
    static Color series(int index) {
        return blend(HUES[index % HUES.length], 0xFFFFFF, index < HUES.length ? 0 : 0.5);
    }

    static Color translucent(Color color, double opacity) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), (int) (255 * opacity));
    }

    /** From light to dark; or, where the values have both signs, from blue through white at zero to red. */
    static Color heat(double value, double min, double max) {
        boolean diverges = min < 0 && max > 0;
        int[] stops = diverges ? DIVERGING : SEQUENTIAL;
        double share =
                diverges ? 0.5 + value / Math.max(-min, max) / 2 : min == max ? 0.5 : (value - min) / (max - min);
        double place = Math.max(0, Math.min(1, share)) * (stops.length - 1);
        int stop = Math.min((int) place, stops.length - 2);
        return blend(stops[stop], stops[stop + 1], place - stop);
    }

    /** Black or white, whichever can be read on the background. */
    static Color textOn(Color background) {
        double brightness = 0.3 * background.getRed() + 0.59 * background.getGreen() + 0.11 * background.getBlue();
        return brightness < 135 ? Color.WHITE : Color.BLACK;
    }

    private static Color blend(int from, int to, double share) {
        int blended = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            blended |= (int) Math.round((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) << shift;
        }
        return new Color(blended);
    }
}
