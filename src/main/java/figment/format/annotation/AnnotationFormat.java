package figment.format.annotation;

import figment.format.NamedFile;
import figment.job.Job;
import java.util.List;
import java.util.Set;

/** The annotation formats that Figment reads, in order of precedence for a directory that has several. */
public enum AnnotationFormat {
    LABELME("labelme"),
    COCO("COCO"),
    CVAT("CVAT XML"),
    LABEL_STUDIO("Label Studio JSON"),
    GEOJSON("GeoJSON"),
    IMAGEJ_ROI("ImageJ ROI"),
    YOLO("YOLO");

    private final String displayName;

    AnnotationFormat(String displayName) {
        this.displayName = displayName;
    }

    public String getDisplayName() {
        return displayName;
    }

    /** Returns one annotation per image that {@code files} describe, and records a failure for each unreadable file.
     *
     * @param imageNames the file names of the images, without directories
     */
    public List<Annotation> read(
            List<NamedFile> files, Set<String> imageNames, ImportDiagnostics diagnostics, Job job) {
        ShapeSetReader reader = new ShapeSetReader(diagnostics, job);
        return switch (this) {
            case LABELME -> reader.readImageFiles(files, LabelmeFile::parse);
            case COCO -> reader.readContainerFiles(files, CocoFile::parse);
            case CVAT -> reader.readContainerFiles(files, CvatFile::parse);
            case LABEL_STUDIO -> reader.readContainerFiles(files, file -> LabelStudioFile.parse(file, imageNames));
            case GEOJSON -> reader.readImageFiles(files, file -> GeoJsonFile.parse(file, diagnostics.getReading()));
            case IMAGEJ_ROI ->
                reader.readImageFiles(files, file -> ImageJRoiFile.parse(file, diagnostics.getReading()));
            case YOLO -> YoloDataset.read(files, diagnostics, job);
        };
    }
}
