package figment.engine.standard.fragment;

import boofcv.struct.image.GrayF32;
import java.util.List;

/** The smoothed feature maps of one image, all of the same size, from which window descriptors are sampled. */
public record DescriptorPlanes(List<GrayF32> planes) {
    /** Side length of a window, in pixels of these planes. */
    static final int WINDOW_SIZE = 16;

    private static final int[] SAMPLE_OFFSETS = {-7, -4, -2, 1, 3, 6};

    /** Descriptor distance between identical windows at opposite borders of an image. */
    private static final float POSITION_WEIGHT = 3;

    int width() {
        return planes.getFirst().width;
    }

    int height() {
        return planes.getFirst().height;
    }

    /** Returns the descriptor length: 6 × 6 samples of each plane, plus the window's normalized x and y. */
    static int getDescriptorLength(int planeCount) {
        return planeCount * SAMPLE_OFFSETS.length * SAMPLE_OFFSETS.length + 2;
    }

    /** Returns the descriptor of the window centered on the top-left corner of pixel (x, y). */
    float[] computeDescriptor(int x, int y) {
        float[] descriptor = new float[getDescriptorLength(planes.size())];
        int[] pixelIndices = new int[SAMPLE_OFFSETS.length * SAMPLE_OFFSETS.length];
        for (int i = 0; i < pixelIndices.length; i++) {
            int row = Math.clamp(y + SAMPLE_OFFSETS[i / SAMPLE_OFFSETS.length], 0, height() - 1);
            pixelIndices[i] = row * width() + Math.clamp(x + SAMPLE_OFFSETS[i % SAMPLE_OFFSETS.length], 0, width() - 1);
        }
        int outputIndex = 0;
        for (GrayF32 plane : planes) {
            for (int pixelIndex : pixelIndices) descriptor[outputIndex++] = plane.data[pixelIndex];
        }
        descriptor[outputIndex] = POSITION_WEIGHT * x / width();
        descriptor[outputIndex + 1] = POSITION_WEIGHT * y / height();
        return descriptor;
    }
}
