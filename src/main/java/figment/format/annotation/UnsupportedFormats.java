package figment.format.annotation;

import figment.format.codec.ImageExtensions;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Names the annotation formats that Figment recognizes but does not read. */
final class UnsupportedFormats {
    private UnsupportedFormats() {}

    static Optional<String> describeByName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (name.endsWith("_seg.npy")) return Optional.of("a Cellpose session (_seg.npy)");
        return Optional.ofNullable(
                switch (ImageExtensions.getExtension(name.replaceFirst("\\.nii\\.gz$", ".nii"))) {
                    case "npy" -> "a NumPy .npy array";
                    case "npz" -> "NumPy .npz arrays";
                    case "mat" -> "MATLAB .mat data";
                    case "h5", "hdf5" -> "HDF5 data";
                    case "ilp" -> "an ilastik project";
                    case "nii" -> "a NIfTI volume";
                    case "nrrd" -> "an NRRD volume";
                    case "mha", "mhd" -> "a MetaImage volume";
                    case "qpdata", "qpproj" -> "QuPath's binary project data";
                    case "shp", "gpkg", "kml" -> "GIS vector data (shapefile, GeoPackage or KML)";
                    case "tfrecord", "record" -> "TensorFlow records";
                    case "ndjson", "jsonl" -> "JSON Lines records";
                    case "parquet" -> "a Parquet table";
                    case "gz", "tgz", "tar", "7z", "rar" -> "an archive that must be extracted first";
                    default -> null;
                });
    }

    static Optional<String> describeXml(String rootName) {
        return Optional.ofNullable(
                switch (rootName) {
                    case "annotation" -> "Pascal VOC XML boxes or LabelMe XML polygons";
                    case "Annotations" -> "Aperio ImageScope XML regions";
                    case "ASAP_Annotations" -> "ASAP XML regions";
                    case "CellCounter_Marker_File" -> "ImageJ Cell Counter points";
                    default -> null;
                });
    }

    static Optional<String> describeJson(JsonOutline outline) {
        Set<String> nestedKeys = outline.nestedKeys();
        if (outline.hasRootKeys("annotations")) {
            if (nestedKeys.contains("segments_info")) return Optional.of("COCO panoptic segments");
            if (nestedKeys.contains("caption") && !nestedKeys.contains("segmentation") && !outline.hasRootKeys("data"))
                return Optional.of("COCO captions");
            if (outline.hasRootKeys("videos") && !outline.hasRootKeys("images"))
                return Optional.of("YouTube-VIS tracks");
            if (outline.hasRootKeys("item")) return Optional.of("Darwin JSON");
            if (outline.hasRootKeys("image") && nestedKeys.contains("coordinates"))
                return Optional.of("Create ML boxes");
            if (outline.hasRootKeys("image") && nestedKeys.contains("predicted_iou")) return Optional.of("SA-1B JSON");
            return Optional.empty();
        }
        if (outline.hasRootKeys("_via_img_metadata")
                || outline.hasRootKeys("project", "file", "metadata")
                || nestedKeys.containsAll(Set.of("filename", "regions")))
            return Optional.of("VIA JSON (VGG Image Annotator)");
        if (outline.hasRootKeys("image_id", "category_id")) return Optional.of("COCO results without a list of images");
        if (outline.hasRootKeys("images", "categories")) return Optional.of("a COCO image list without annotations");
        if (outline.hasRootKeys("items", "categories")) return Optional.of("Datumaro JSON");
        if (outline.hasRootKeys("objects", "size")) return Optional.of("Supervisely JSON");
        if (outline.hasRootKeys("objects", "imgWidth")) return Optional.of("Cityscapes polygon JSON");
        if (outline.hasRootKeys("asset", "regions")) return Optional.of("VoTT JSON");
        return Optional.empty();
    }
}
