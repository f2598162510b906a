package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SourceRegion;
import java.util.List;
import java.util.stream.Stream;

/** The normalized class (positive) and non-class (negative) training images (eq. 3.1 and 3.2). */
public record FragmentTrainingImages(List<PositiveImage> positives, List<NormalizedGrayImage> negatives) {
    /** Returns the positive images followed by the negative images. */
    List<NormalizedGrayImage> getAllImages() {
        return Stream.concat(positives.stream().map(PositiveImage::normalized), negatives.stream())
                .toList();
    }

    /**
     * A class image with its mask.
     *
     * @param id the example id, recorded as the source of its fragments
     * @param size the image size before normalization
     * @param figure the object coverage of each pixel, in [0, 1], at any resolution
     */
    public record PositiveImage(String id, Size size, NormalizedGrayImage normalized, GrayF32 figure) {
        public static PositiveImage of(String id, Photo image, Mask mask) {
            return new PositiveImage(
                    id, image.size(), NormalizedGrayImage.of(image), mask.computeCoverage(NormalizedGrayImage.SIZE));
        }

        public Fragment extractFragment(NormalizedRectangle anchor) {
            SourceRegion source = new SourceRegion(id, anchor.toBox(size));
            return new Fragment(
                    anchor,
                    anchor.extractPatch(normalized.gray(), Fragment.SIDE),
                    anchor.extractPatch(figure, Fragment.SIDE),
                    source,
                    0,
                    1);
        }
    }
}
