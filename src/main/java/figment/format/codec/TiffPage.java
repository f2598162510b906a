package figment.format.codec;

import figment.format.PixelCalibration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One position in a TIFF file's series, time and depth dimensions.
 *
 * @param planes the page's images: one per channel in a hyperstack, and otherwise one
 */
record TiffPage(List<Plane> planes, Optional<PixelCalibration> calibration) {
    /** An image at {@code dataOffset} bytes after the one that {@code directory} describes. */
    record Plane(TiffDirectory directory, long dataOffset) {}

    /** Returns one page for each plane of {@code pages}, in file order. */
    static List<TiffPage> splitIntoPlanes(List<TiffPage> pages) {
        return pages.stream()
                .flatMap(page -> page.planes.stream().map(plane -> new TiffPage(List.of(plane), page.calibration)))
                .sorted(Comparator.comparingInt(
                        page -> page.planes.getFirst().directory.index()))
                .toList();
    }
}
