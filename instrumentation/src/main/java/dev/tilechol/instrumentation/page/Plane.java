package dev.tilechol.instrumentation.page;

/**
 * Where a map's sites lie.
 *
 * @param aspect how much longer a unit of y is than one of x; NaN if they are not both lengths
 * @param cellWidth with the height, the steps of the sites' grid; 0 if they are scattered
 */
@SuppressWarnings("ArrayRecordComponent") // It is drawn, never compared or changed.
public record Plane(
    String xLabel,
    String yLabel,
    double[] x,
    double[] y,
    double aspect,
    double cellWidth,
    double cellHeight) {}
