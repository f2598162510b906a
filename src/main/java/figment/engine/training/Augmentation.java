package figment.engine.training;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The parameters of one data augmentation: an affine transform (mirror, zoom, stretch, rotation, translation) of image
 * and mask, and a photometric transform of the image.
 *
 * @param toSource maps output coordinates to source coordinates, both normalized to [0, 1]
 * @param toneCurves lookup tables for red, green and blue
 * @param saturation factor on the chroma: 1 is the identity and 0 is grayscale
 */
record Augmentation(AffineTransform toSource, byte[][] toneCurves, float saturation) {
    /** This and the next three factors are sampled log-uniformly from [1 / max, max]. */
    private static final double MAX_ZOOM = 1.3;

    private static final double MAX_STRETCH = 1.15;
    private static final double MAX_GAMMA = 1.9;
    private static final double MAX_CHANNEL_GAIN = 1.35;

    /** In radians. */
    private static final double ROTATION_STD_DEV = 0.09;

    /** As a fraction of the image size. */
    private static final double MAX_TRANSLATION = 0.06;

    /** Maximum factor of a strong zoom, which is used only if the training objects vary in size. */
    private static final double MAX_STRONG_ZOOM = 2.4;

    private static final double MAX_STRONG_ZOOM_PROBABILITY = 0.3;

    /**
     * Most strong zooms magnify: region-of-interest inference can enlarge a small object, but cannot shrink a large
     * one.
     */
    private static final double ZOOM_IN_PROBABILITY = 0.65;

    /** Additional translation range, as a fraction of the change in field of view that the zoom causes. */
    private static final double ZOOM_OUT_TRANSLATION = 0.4;

    private static final double ZOOM_IN_TRANSLATION = 0.17;

    private static final double GRAYSCALE_PROBABILITY = 0.1;

    static Augmentation createIdentity(boolean mirrored) {
        AffineTransform transform = new AffineTransform(mirrored ? -1 : 1, 0, 0, 1, mirrored ? 1 : 0, 0);
        return new Augmentation(
                transform, new byte[][] {createToneCurve(1, 1), createToneCurve(1, 1), createToneCurve(1, 1)}, 1);
    }

    /**
     * Samples an augmentation.
     *
     * @param sizeVariation variation of object size in the training set, in [0, 1]; a lower value gives a weaker
     *     transform
     */
    static Augmentation createRandom(Size size, boolean mirrored, double sizeVariation, RandomGenerator random) {
        double strength = (2 + sizeVariation) / 3;
        double zoom = random.nextDouble() < sizeVariation * MAX_STRONG_ZOOM_PROBABILITY
                ? StrictMath.pow(
                        MAX_STRONG_ZOOM,
                        random.nextDouble(0.6, 1) * (random.nextDouble() < ZOOM_IN_PROBABILITY ? 1 : -1))
                : StrictMath.pow(sampleLogUniform(MAX_ZOOM, random), strength);
        double stretch = StrictMath.pow(sampleLogUniform(MAX_STRETCH, random), strength);
        double angle = random.nextGaussian() * ROTATION_STD_DEV * strength;
        double cos = StrictMath.cos(angle);
        double sin = StrictMath.sin(angle);
        double maxTranslation =
                MAX_TRANSLATION + Math.abs(1 - 1 / zoom) * (zoom < 1 ? ZOOM_OUT_TRANSLATION : ZOOM_IN_TRANSLATION);
        AffineTransform transform = AffineTransform.getTranslateInstance(
                0.5 + random.nextDouble(-maxTranslation, maxTranslation),
                0.5 + random.nextDouble(-maxTranslation, maxTranslation));
        transform.scale((mirrored ? -1 : 1) * stretch / zoom / size.width(), 1 / stretch / zoom / size.height());
        transform.concatenate(new AffineTransform(cos, sin, -sin, cos, 0, 0));
        transform.scale(size.width(), size.height());
        transform.translate(-0.5, -0.5);
        double gamma = sampleLogUniform(MAX_GAMMA, random);
        double gain = sampleLogUniform(1.15, random);
        byte[][] toneCurves = new byte[3][];
        for (int channel = 0; channel < 3; channel++)
            toneCurves[channel] = createToneCurve(gain * sampleLogUniform(MAX_CHANNEL_GAIN, random), gamma);
        if (random.nextDouble() >= GRAYSCALE_PROBABILITY)
            return new Augmentation(transform, toneCurves, (float) sampleLogUniform(1.4, random));
        // A gray image has equal channels, so they share one tone curve.
        Arrays.fill(toneCurves, toneCurves[0]);
        return new Augmentation(transform, toneCurves, 0);
    }

    /** Samples log-uniformly from [1 / {@code limit}, {@code limit}]. */
    private static double sampleLogUniform(double limit, RandomGenerator random) {
        return StrictMath.pow(limit, random.nextDouble(-1, 1));
    }

    private static byte[] createToneCurve(double gain, double gamma) {
        byte[] table = new byte[256];
        for (int i = 0; i < table.length; i++)
            table[i] = (byte) Math.min(255, Math.round(255 * gain * StrictMath.pow(i / 255.0, gamma)));
        return table;
    }

    /**
     * Renders {@code region} of the augmented image and mask, whose full size is {@code outputSize}. Uses bilinear
     * interpolation in 8-bit fixed point, with replicated borders.
     */
    ImageWithTarget render(ImageWithTarget source, Size outputSize, BoundingBox region) {
        Photo image = source.image();
        GrayF32 mask = source.target();
        Size size = new Size(region.width(), region.height());
        AffineTransform transform = AffineTransform.getScaleInstance(mask.width, mask.height);
        transform.concatenate(toSource);
        transform.scale(1.0 / outputSize.width(), 1.0 / outputSize.height());
        transform.translate(region.x() + 0.5, region.y() + 0.5);
        int[] sourcePixels = image.pixels();
        int[] pixels = new int[size.area()];
        GrayF32 target = new GrayF32(size.width(), size.height());
        for (int y = 0, outputIndex = 0; y < size.height(); y++) {
            double rowX = 256 * (transform.getShearX() * y + transform.getTranslateX() - 0.5) + 0.5;
            double rowY = 256 * (transform.getScaleY() * y + transform.getTranslateY() - 0.5) + 0.5;
            for (int x = 0; x < size.width(); x++, outputIndex++) {
                int column =
                        Math.max(0, Math.min(256 * (mask.width - 1), (int) (rowX + 256 * transform.getScaleX() * x)));
                int row =
                        Math.max(0, Math.min(256 * (mask.height - 1), (int) (rowY + 256 * transform.getShearY() * x)));
                int fractionX = column & 0xFF;
                int fractionY = row & 0xFF;
                int upper = (row >> 8) * mask.width + (column >> 8);
                int lower = fractionY == 0 ? upper : upper + mask.width;
                int rightOffset = Integer.signum(fractionX);
                pixels[outputIndex] = adjustColor(interpolateRgb(
                        interpolateRgb(sourcePixels[upper], sourcePixels[upper + rightOffset], fractionX),
                        interpolateRgb(sourcePixels[lower], sourcePixels[lower + rightOffset], fractionX),
                        fractionY));
                float upperValue = mask.data[upper] * (256 - fractionX) + mask.data[upper + rightOffset] * fractionX;
                float lowerValue = mask.data[lower] * (256 - fractionX) + mask.data[lower + rightOffset] * fractionX;
                target.data[outputIndex] = (upperValue * (256 - fractionY) + lowerValue * fractionY) * (1f / 65536);
            }
        }
        return new ImageWithTarget(new Photo(size, pixels), target);
    }

    private static int interpolateRgb(int first, int second, int secondWeight) {
        int redAndBlue =
                ((first & 0xFF00FF) * (256 - secondWeight) + (second & 0xFF00FF) * secondWeight + 0x800080) >>> 8;
        int green = ((first & 0xFF00) * (256 - secondWeight) + (second & 0xFF00) * secondWeight + 0x8000) >>> 8;
        return (redAndBlue & 0xFF00FF) | (green & 0xFF00);
    }

    private int adjustColor(int rgb) {
        int gray = ((rgb >> 16 & 0xFF) + (rgb >> 7 & 0x1FE) + (rgb & 0xFF)) >> 2;
        int fixedPointSaturation = (int) (saturation * 256);
        int adjusted = 0xFF;
        for (int channel = 0; channel < 3; channel++) {
            int value = gray + (((((rgb >> (16 - 8 * channel)) & 0xFF) - gray) * fixedPointSaturation) >> 8);
            adjusted = adjusted << 8 | (toneCurves[channel][Math.max(0, Math.min(255, value))] & 0xFF);
        }
        return adjusted;
    }
}
