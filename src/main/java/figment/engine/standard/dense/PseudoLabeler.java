package figment.engine.standard.dense;

import boofcv.struct.image.GrayF32;
import figment.engine.convnet.LabeledImage;
import figment.engine.convnet.LogitPlane;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;

/**
 * Completes the labels of an image that has only strokes, from the prediction of a network that was trained on them.
 * Strokes keep away from boundaries, so that network finds the objects but dilates them. Near its boundary, a pixel is
 * therefore foreground only if its channels differ enough from the local background mean, toward the local
 * foreground mean.
 */
final class PseudoLabeler {
    private static final int BLUR_RADIUS = 8;

    /** The logit around which a pixel starts to count toward the local foreground mean. */
    private static final float CORE_LOGIT = 2;

    /** A pixel's position between the two means from which it is foreground. Masks tend to include mixed pixels. */
    private static final float MIN_FOREGROUND_MIXTURE = 0.3f;

    /** The local fraction of background below which a predicted pixel is kept whatever its channels. */
    private static final float MAX_INTERIOR_BACKGROUND = 0.005f;

    private PseudoLabeler() {}

    static LabeledImage completeLabels(LabeledImage image, LogitPlane logits) {
        GrayF32 coreWeights = image.foreground().createSameShape(), backgroundWeights = coreWeights.createSameShape();
        for (int i = 0; i < coreWeights.data.length; i++) {
            float logit = LogitPlane.decode(logits.getLevel(i)), core = LogitMath.sigmoid(logit - CORE_LOGIT);
            coreWeights.data[i] = core * core;
            backgroundWeights.data[i] = logit > 0 ? 0 : 1;
        }
        GrayF32 coreSums = FloatImageOps.blur(coreWeights, BLUR_RADIUS),
                backgroundSums = FloatImageOps.blur(backgroundWeights, BLUR_RADIUS);
        float[] projections = new float[coreWeights.data.length], separations = new float[projections.length];
        for (int channel = 0; channel < image.channels().size(); channel++) {
            GrayF32 values = image.channels().get(channel);
            float[] foregroundMeans = FloatImageOps.divide(
                            FloatImageOps.blur(FloatImageOps.multiply(values, coreWeights), BLUR_RADIUS),
                            coreSums,
                            1e-12f)
                    .data;
            float[] backgroundMeans = FloatImageOps.divide(
                            FloatImageOps.blur(FloatImageOps.multiply(values, backgroundWeights), BLUR_RADIUS),
                            backgroundSums,
                            1e-12f)
                    .data;
            for (int i = 0; i < projections.length; i++) {
                float separation = foregroundMeans[i] - backgroundMeans[i];
                projections[i] += (values.data[i] - backgroundMeans[i]) * separation;
                separations[i] += separation * separation;
            }
        }
        GrayF32 foreground = coreWeights.createSameShape();
        for (int i = 0; i < projections.length; i++) {
            boolean isInterior = backgroundSums.data[i] < MAX_INTERIOR_BACKGROUND;
            boolean isPredicted = LogitPlane.decode(logits.getLevel(i)) > 0
                    && (isInterior || projections[i] > MIN_FOREGROUND_MIXTURE * separations[i]);
            foreground.data[i] = isPredicted ? 1 - image.background().data[i] : image.foreground().data[i];
        }
        return new LabeledImage(image.channels(), image.statistics(), foreground, FloatImageOps.complement(foreground));
    }
}
