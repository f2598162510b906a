package figment.format.export;

import figment.format.PixelCalibration;
import figment.image.ops.RunLengthRegion;
import java.util.function.ToDoubleFunction;

/**
 * Geometric measurements of a region, in the unit of a {@link PixelCalibration}. The origin is the image's top-left
 * corner, so the first pixel's center is at (0.5, 0.5) pixels.
 *
 * @param perimeter the four-direction Crofton perimeter, including holes; counting pixel edges would overestimate a
 *     circle's by 27%
 * @param majorAxis the full major axis length of the ellipse with the same second moments
 * @param minorAxis the full minor axis length of that ellipse
 * @param angle the major axis direction in degrees, counterclockwise from horizontal, in [0, 180)
 */
record RegionProperties(
        double area,
        double perimeter,
        double centroidX,
        double centroidY,
        double majorAxis,
        double minorAxis,
        double angle) {

    static final PixelCalibration PIXEL_UNITS = new PixelCalibration(1, 1, "px");

    static RegionProperties of(RunLengthRegion region, PixelCalibration calibration) {
        double pixelCount = (double) region.area();
        double meanX = sumOverPixels(region, run -> (run.from() + run.to()) / 2.0) / pixelCount;
        double meanY = sumOverPixels(region, run -> run.y() + 0.5) / pixelCount;
        ToDoubleFunction<RunLengthRegion.Run> offsetX =
                run -> ((run.from() + run.to()) / 2.0 - meanX) * calibration.pixelWidth();
        ToDoubleFunction<RunLengthRegion.Run> offsetY = run -> (meanY - run.y() - 0.5) * calibration.pixelHeight();
        double withinRunMoment = sumOverPixels(region, run -> (Math.pow(run.length(), 2) - 1) / 12)
                * Math.pow(calibration.pixelWidth(), 2);
        double xx =
                (withinRunMoment + sumOverPixels(region, run -> Math.pow(offsetX.applyAsDouble(run), 2))) / pixelCount;
        double yy = sumOverPixels(region, run -> Math.pow(offsetY.applyAsDouble(run), 2)) / pixelCount;
        double xy = sumOverPixels(region, run -> offsetX.applyAsDouble(run) * offsetY.applyAsDouble(run)) / pixelCount;
        double eigenvalueGap = Math.hypot(xx - yy, 2 * xy);
        return new RegionProperties(
                pixelCount * calibration.pixelWidth() * calibration.pixelHeight(),
                computeCroftonPerimeter(region, calibration.pixelWidth(), calibration.pixelHeight()),
                meanX * calibration.pixelWidth(),
                meanY * calibration.pixelHeight(),
                Math.sqrt(8 * (xx + yy + eigenvalueGap)),
                Math.sqrt(8 * Math.max(0, xx + yy - eigenvalueGap)),
                (Math.toDegrees(Math.atan2(2 * xy, xx - yy)) / 2 + 180) % 180);
    }

    /** Sums {@code value}, which is constant within each run, over all pixels. */
    private static double sumOverPixels(RunLengthRegion region, ToDoubleFunction<RunLengthRegion.Run> value) {
        return region.runs().stream()
                .mapToDouble(run -> run.length() * value.applyAsDouble(run))
                .sum();
    }

    /**
     * Sums over four directions: the number of boundary crossings, times the line spacing, times the angular weight.
     */
    private static double computeCroftonPerimeter(RunLengthRegion region, double pixelWidth, double pixelHeight) {
        double diagonalAngle = Math.atan2(pixelHeight, pixelWidth);
        double horizontal = 2.0 * region.runs().size() * pixelHeight * diagonalAngle;
        double vertical = countCrossings(region, 0) * pixelWidth * (Math.PI / 2 - diagonalAngle);
        double diagonal = (countCrossings(region, -1) + countCrossings(region, 1))
                * pixelWidth
                * pixelHeight
                / Math.hypot(pixelWidth, pixelHeight)
                * Math.PI
                / 4;
        return (horizontal + vertical + diagonal) / 2;
    }

    private static double countCrossings(RunLengthRegion region, int shift) {
        return region.findRowDifferences(shift).stream()
                .mapToDouble(RunLengthRegion.Run::length)
                .sum();
    }
}
