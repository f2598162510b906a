package figment.format.annotation;

import figment.format.FileException;
import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the YOLO label file of one image: a row {@code class x1 y1 x2 y2 ...} per polygon, in fractions of the size. */
final class YoloFile {
    static final String BOX_DESCRIPTION = "YOLO detection boxes (class, center, width and height)";
    static final String KEYPOINT_DESCRIPTION = "YOLO pose keypoints";

    private static final Pattern WHITESPACE = Pattern.compile("[\\s\\h]+");
    private static final int BOX_VALUE_COUNT = 4;

    /** Augmentation leaves vertices outside the image. Beyond this magnitude, a value is taken to be in pixels. */
    private static final double MAX_COORDINATE = 1.5;

    private YoloFile() {}

    static ImageShapes parse(NamedFile file, YoloDataset dataset) {
        List<AnnotatedShape> shapes = new ArrayList<>();
        List<String> lines = TextFiles.read(file.file()).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (isBlankOrComment(lines.get(i))) continue;
            try {
                shapes.add(parseRow(lines.get(i), "line " + (i + 1), dataset));
            } catch (IllegalArgumentException e) {
                throw new FileException(file.file(), String.valueOf(e.getMessage()), e);
            }
        }
        return new ImageShapes(file, 0, 0, shapes, dataset.isUnchecked(file.file()), true);
    }

    static boolean isBlankOrComment(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }

    static double[] parseValues(String line, String location) {
        return WHITESPACE
                .splitAsStream(line.strip())
                .mapToDouble(value -> TextFiles.parseNumber(value, location))
                .toArray();
    }

    /** A box may be followed by a confidence. */
    static boolean isBox(double[] row) {
        return row.length == 1 + BOX_VALUE_COUNT || row.length == 2 + BOX_VALUE_COUNT;
    }

    /** Detects a box followed by x, y and visibility triples, if they cannot also be a polygon. */
    static boolean isPose(double[] row) {
        int tripleCount = (row.length - 1 - BOX_VALUE_COUNT) / 3;
        if (tripleCount < 1 || row.length != 1 + BOX_VALUE_COUNT + 3 * tripleCount) return false;
        double[] flags = IntStream.rangeClosed(1, tripleCount)
                .mapToDouble(i -> row[BOX_VALUE_COUNT + 3 * i])
                .toArray();
        return Arrays.stream(flags).allMatch(flag -> flag == 0 || flag == 1 || flag == 2)
                && (row.length % 2 == 0 || Arrays.stream(flags).anyMatch(flag -> flag == 2));
    }

    private static AnnotatedShape parseRow(String line, String location, YoloDataset dataset) {
        double[] row = parseValues(line, location);
        if (row[0] < 0 || row[0] != (int) row[0])
            throw new IllegalArgumentException(location + " starts with " + row[0] + ", which is not a class index");
        String className = dataset.getClassName((int) row[0], location);
        if (dataset.hasKeypoints() || isPose(row) || isBox(row)) {
            return AnnotatedShape.createMissingArea(
                    className,
                    location + " holds " + (isBox(row) ? BOX_DESCRIPTION : KEYPOINT_DESCRIPTION)
                            + ", which give no area; Figment reads YOLO segmentation polygons");
        }
        double[] points = Arrays.copyOfRange(row, 1, row.length);
        if (points.length < 6 || points.length % 2 != 0)
            throw new IllegalArgumentException(location + " has " + points.length
                    + " values after the class, but a polygon has three or more x y pairs and no confidence");
        for (double coordinate : points) {
            if (Math.abs(coordinate) > MAX_COORDINATE)
                throw new IllegalArgumentException(location + " has the coordinate " + coordinate
                        + ", but YOLO coordinates are fractions of the image size, from 0 to 1");
        }
        return AnnotatedShape.createArea(className, raster -> {
            double[] ring = new double[points.length];
            Arrays.setAll(
                    ring,
                    i -> points[i]
                            * (i % 2 == 0
                                    ? raster.size().width()
                                    : raster.size().height()));
            PolygonRasterizer.fillRings(List.of(ring), raster);
        });
    }
}
