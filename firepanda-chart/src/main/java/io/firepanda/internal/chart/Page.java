package io.firepanda.internal.chart;

/** A chart's size in pixels, and the texts around it. An empty text takes no room. */
public record Page(int width, int height, String title, String xLabel, String yLabel) {}
