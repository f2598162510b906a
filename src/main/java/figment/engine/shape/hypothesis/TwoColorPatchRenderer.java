package figment.engine.shape.hypothesis;

import figment.image.Patch;

/** Renders a patch in two colors: its mean color inside a mask, and its mean color outside. */
final class TwoColorPatchRenderer {
    private static final float EPSILON = 1e-6f;

    private TwoColorPatchRenderer() {}

    static Patch render(Patch observed, Patch mask) {
        float[] alpha = mask.values();
        float objectArea = mask.computeMean() * alpha.length;
        float[] rendered = new float[observed.values().length];
        for (int start = 0; start < rendered.length; start += alpha.length) {
            float objectMean = 0;
            float backgroundMean = 0;
            for (int i = 0; i < alpha.length; i++) {
                objectMean += observed.values()[start + i] * alpha[i];
                backgroundMean += observed.values()[start + i] * (1 - alpha[i]);
            }
            objectMean /= Math.max(objectArea, EPSILON);
            backgroundMean /= Math.max(alpha.length - objectArea, EPSILON);
            for (int i = 0; i < alpha.length; i++)
                rendered[start + i] = backgroundMean + alpha[i] * (objectMean - backgroundMean);
        }
        return new Patch(observed.side(), observed.channels(), rendered);
    }
}
