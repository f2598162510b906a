package figment.engine.borenstein;

import figment.engine.features.ScribbleMaps;
import figment.image.BoundingBox;
import figment.image.Size;

/** A fragment's best match in one image, with its location and score. The score may be below the threshold. */
public record FragmentDetection(Fragment fragment, NormalizedRectangle location, float score) {
    public boolean isAboveThreshold() {
        return score > 0 && score >= fragment.threshold();
    }

    FragmentDetection withFragment(Fragment other) {
        return new FragmentDetection(other, location, score);
    }

    /**
     * Returns the weight γ in a cover. Eq. 3.17 uses the score itself; the fourth power lets one close match outweigh
     * many weak ones.
     */
    public float computeWeight() {
        return fragment.reliability() * score * score * score * score;
    }

    /**
     * Returns the fraction of the scribbled pixels under this detection that its mask agrees with, or 1 if there are
     * none.
     */
    public float computeAgreement(ScribbleMaps scribbles) {
        float[] object = scribbles.foreground().data, background = scribbles.background().data;
        float[] sums = {1e-6f, 1e-6f};
        forEachPixel(new Size(scribbles.foreground().width, scribbles.foreground().height), (pixel, figure, _) -> {
            sums[0] += figure * object[pixel] + (1 - figure) * background[pixel];
            sums[1] += object[pixel] + background[pixel];
        });
        return sums[0] / sums[1];
    }

    /** Visits each covered pixel of a map that spans the whole image, sampling the mask by nearest neighbor. */
    void forEachPixel(Size mapSize, PixelVisitor visitor) {
        BoundingBox box = location.toBox(mapSize);
        BoundingBox clipped = box.intersection(mapSize.bounds());
        float[] mask = fragment.mask().values();
        for (int y = clipped.y(); y < clipped.bottom(); y++) {
            float relativeY = (y - box.y() + 0.5f) / box.height();
            int row = Fragment.SIDE * (int) (relativeY * Fragment.SIDE);
            for (int x = clipped.x(); x < clipped.right(); x++) {
                float relativeX = (x - box.x() + 0.5f) / box.width();
                float centrality = 16 * relativeX * (1 - relativeX) * relativeY * (1 - relativeY);
                visitor.visit(y * mapSize.width() + x, mask[row + (int) (relativeX * Fragment.SIDE)], centrality);
            }
        }
    }

    /**
     * Receives a pixel index, its figure fraction, and its centrality: 1 at the fragment's center and 0 at its border.
     */
    interface PixelVisitor {
        void visit(int pixel, float figure, float centrality);
    }
}
