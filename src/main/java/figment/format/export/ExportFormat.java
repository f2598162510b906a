package figment.format.export;

import figment.format.Grouping;
import figment.job.Job;
import java.util.Arrays;
import java.util.Optional;

/** The supported export formats. */
public enum ExportFormat {
    MASK("mask", "Mask", "A grayscale PNG per image: 255 for foreground, 0 for background."),
    PROBABILITY(
            "probability",
            "Probability",
            "A grayscale PNG of the foreground probability. Your own masks are 0 or 255."),
    ALPHA("alpha", "Alpha", "A grayscale PNG of the alpha matte: the foreground coverage of each pixel."),
    TRIMAP(
            "trimap",
            "Trimap",
            "A grayscale PNG for matting: 255 for foreground, 0 for background, 128 along the contour."),
    CUTOUT(
            "cutout",
            "Cut-out",
            "An RGBA PNG of the foreground, with the background color removed from its edge pixels."),
    OVERLAY("overlay", "Overlay", "A PNG of the image with its mask overlaid."),
    COCO("coco", "COCO", "annotations.json with run-length encoded (RLE) masks, and upright copies of the images."),
    COCO_POLYGONS(
            "coco-polygons",
            "COCO polygons",
            "annotations.json for readers that do not support RLE, and copies of the images."),
    LABELME("labelme", "labelme", "A JSON file per image, with a mask shape for each instance."),
    GEOJSON("geojson", "GeoJSON for QuPath", "A GeoJSON file per image, with an annotation for each instance."),
    VOC(
            "voc",
            "Pascal VOC",
            "Palette PNGs, JPEG copies of the images, class names, and a training and validation split."),
    YOLO("yolo", "YOLO", "Polygons, upright copies of the images, and data.yaml with a training and validation split."),
    CSV(
            "csv",
            "Measurements",
            "objects.csv with each instance's size, shape and intensity, and images.csv with totals.");

    private final String id;
    private final String title;
    private final String description;

    ExportFormat(String id, String title, String description) {
        this.id = id;
        this.title = title;
        this.description = description;
    }

    /** Finds a format by its identifier, ignoring case. */
    public static Optional<ExportFormat> findById(String id) {
        return Arrays.stream(values())
                .filter(format -> format.id.equalsIgnoreCase(id))
                .findFirst();
    }

    /** Returns the identifier used on the command line. */
    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    /** Returns whether the format lists individual instances, and so depends on the {@link Grouping}. */
    public boolean listsInstances() {
        return this != VOC && !(getExporter() instanceof PngExporter);
    }

    /** Renders {@code item} as PNG bytes. Formats that are not images use the overlay. */
    public byte[] renderPreview(ExportItem item, Job job) {
        Exporter exporter = this == VOC ? PngExporter.VOC : getExporter();
        return (exporter instanceof PngExporter pngExporter ? pngExporter : PngExporter.OVERLAY)
                .render(item, job)
                .toBytes();
    }

    public Exporter getExporter() {
        return switch (this) {
            case MASK -> PngExporter.MASK;
            case PROBABILITY -> PngExporter.PROBABILITY;
            case ALPHA -> PngExporter.ALPHA;
            case TRIMAP -> PngExporter.TRIMAP;
            case CUTOUT -> PngExporter.CUTOUT;
            case OVERLAY -> PngExporter.OVERLAY;
            case VOC -> new VocExporter();
            case COCO -> new CocoExporter(false);
            case COCO_POLYGONS -> new CocoExporter(true);
            case LABELME -> new LabelmeExporter();
            case GEOJSON -> new GeoJsonExporter();
            case YOLO -> new YoloExporter();
            case CSV -> new CsvExporter();
        };
    }
}
