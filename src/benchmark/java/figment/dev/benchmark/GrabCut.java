package figment.dev.benchmark;

import boofcv.struct.image.GrayU8;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import java.util.Arrays;
import nu.pattern.OpenCV;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;

/** OpenCV's grabCut on one image. Unlabeled pixels are initialized as probable foreground. */
final class GrabCut {
    private static final int ITERATION_COUNT = 5;

    static {
        OpenCV.loadLocally();
    }

    private final Size size;
    private final Mat imageMat;
    private final Mat labels;
    private final Mat backgroundModel = new Mat();
    private final Mat foregroundModel = new Mat();
    private final byte[] labelBytes;

    GrabCut(Photo image, Trimap strokes) {
        size = image.size();
        byte[] bgrBytes = new byte[3 * size.area()];
        for (int i = 0; i < bgrBytes.length; i++) bgrBytes[i] = (byte) (image.pixels()[i / 3] >> (8 * (i % 3)));
        imageMat = new Mat(size.height(), size.width(), CvType.CV_8UC3);
        imageMat.put(0, 0, bgrBytes);
        labels = new Mat(size.height(), size.width(), CvType.CV_8UC1);
        labelBytes = new byte[size.area()];
        Arrays.fill(labelBytes, (byte) Imgproc.GC_PR_FGD);
        run(strokes, ITERATION_COUNT, Imgproc.GC_INIT_WITH_MASK);
    }

    /** Continues from the last result with updated strokes. */
    void refine(Trimap strokes, int iterationCount) {
        run(strokes, iterationCount, Imgproc.GC_EVAL);
    }

    private void run(Trimap strokes, int iterationCount, int mode) {
        byte[] trimapBytes = strokes.toGrayU8().data;
        for (int i = 0; i < labelBytes.length; i++) {
            if (trimapBytes[i] == (byte) Label.UNKNOWN.value()) continue;
            labelBytes[i] = (byte) (trimapBytes[i] < 0 ? Imgproc.GC_FGD : Imgproc.GC_BGD);
        }
        labels.put(0, 0, labelBytes);
        Imgproc.grabCut(imageMat, labels, new Rect(), backgroundModel, foregroundModel, iterationCount, mode);
        labels.get(0, 0, labelBytes);
    }

    Mask toMask() {
        GrayU8 mask = new GrayU8(size.width(), size.height());
        for (int i = 0; i < labelBytes.length; i++) mask.data[i] = (byte) -(labelBytes[i] & 1);
        return Mask.where(Plane.of(mask));
    }
}
