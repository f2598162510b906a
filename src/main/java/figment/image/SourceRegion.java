package figment.image;

/**
 * A region of a training image.
 *
 * @param image the image's content hash
 * @param area the region, in full-size image pixels
 */
public record SourceRegion(String image, BoundingBox area) {}
