package figment.engine.features;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.image.ops.BinomialBlur;
import figment.image.ops.FloatImageOps;
import java.util.ArrayList;
import java.util.List;

/** Feature channels that depend only on the image. A number after {@code blur} in a name is a radius in pixels. */
public final class ImageFeatures {
    /** Channels with small support, which localize boundaries: color, difference of Gaussians and edges. */
    public static final FeatureExtractor<LocalInput> LOCAL = FeatureExtractor.<LocalInput>empty()
            .add("color.lightness", input -> Channel.ofUnitRange(input.colors.lightness()))
            .add("color.red-green", input -> Channel.ofSignedRange(input.colors.redGreen(), 0.6f))
            .add("color.yellow-blue", input -> Channel.ofSignedRange(input.colors.yellowBlue(), 0.6f))
            .addGroup(listColorNames("dog"), ImageFeatures::computeDifferencesOfGaussians)
            .addGroup(List.of("edge.magnitude", "edge.magnitude.blur2"), ImageFeatures::computeEdgeMagnitudes)
            .addGroup(listOrientationNames("blur1"), ImageFeatures::computeLocalOrientations);

    /**
     * {@link #LOCAL}, followed by channels with large support, which detect objects: standardized color and texture,
     * pooled edges, position, and contrast with the image border.
     */
    public static final FeatureExtractor<GlobalInput> LOCAL_AND_GLOBAL = FeatureExtractor.<GlobalInput>empty()
            .addAll(LOCAL, input -> input.local)
            .addGroup(listColorNames("standardized"), input -> computeStandardizedColors(input.local))
            .add("edge.magnitude.standardized", input -> computeStandardizedTexture(input.local))
            .addGroup(listOrientationNames("blur2", "blur4"), input -> computePooledOrientations(input.local))
            .addGroup(List.of("position.x", "position.y"), input -> computeImagePosition(input.local))
            .add("border.color-posterior", input -> Channel.ofUnitRange(input.borderPosterior))
            .add(
                    "border.color-posterior.blur2",
                    input -> Channel.ofUnitRange(input.local.blur.apply(input.borderPosterior, 2)))
            .add("border.geodesic-distance", input -> Channel.ofUnitRange(input.borderDistance));

    private ImageFeatures() {}

    /** The input of {@link #LOCAL}. It is not thread-safe, because {@code blur} holds a scratch buffer. */
    public record LocalInput(OpponentColorImage colors, EdgeFeatures edges, BinomialBlur blur) {
        public static LocalInput of(OpponentColorImage colors, EdgeFeatures edges) {
            return new LocalInput(colors, edges, new BinomialBlur(colors.lightness()));
        }
    }

    /**
     * The input of {@link #LOCAL_AND_GLOBAL}.
     *
     * @param borderPosterior the posterior that a pixel's color belongs to the image's interior and not to its border
     * @param borderDistance the square root of the geodesic distance to the border
     */
    public record GlobalInput(LocalInput local, GrayF32 borderPosterior, GrayF32 borderDistance) {
        public static GlobalInput of(ImageFeatureContext context, EdgeFeatures edges) {
            GrayF32 border = new GrayF32(context.width(), context.height());
            ImageMiscOps.fillBorder(border, 1, Math.max(1, Math.min(context.width(), context.height()) / 12));
            GrayF32 posterior =
                    context.quantization().computeForegroundPosterior(FloatImageOps.complement(border), border);
            GrayF32 distance =
                    context.gradientCosts().toGeodesicDistance(0.02f, 0.001f).computeFrom(i -> border.data[i] > 0);
            return new GlobalInput(LocalInput.of(context.colors(), edges), posterior, FloatImageOps.sqrt(distance));
        }
    }

    private static List<String> listColorNames(String suffix) {
        return List.of("color.lightness." + suffix, "color.red-green." + suffix, "color.yellow-blue." + suffix);
    }

    /** Returns one channel name for each edge orientation and suffix. The suffix varies fastest. */
    public static List<String> listOrientationNames(String... suffixes) {
        List<String> names = new ArrayList<>();
        for (int orientation = 0; orientation < EdgeFeatures.ORIENTATION_COUNT; orientation++) {
            for (String suffix : suffixes) names.add("edge.orientation" + orientation + "." + suffix);
        }
        return names;
    }

    private static List<Channel> computeDifferencesOfGaussians(LocalInput input) {
        List<Channel> channels = new ArrayList<>();
        GrayF32 surround = input.colors.lightness().createSameShape();
        for (GrayF32 color : input.colors.channels()) {
            GrayF32 center = input.blur.apply(color, 1);
            input.blur.applyInto(surround, center, 2, 4);
            channels.add(Channel.ofSignedRange(FloatImageOps.weightedSumInto(center, center, 1, surround, -1), 0.2f));
        }
        return channels;
    }

    private static List<Channel> computeEdgeMagnitudes(LocalInput input) {
        GrayF32 magnitude = FloatImageOps.sqrt(input.edges.magnitude());
        return List.of(Channel.ofUnitRange(magnitude), Channel.ofUnitRange(input.blur.apply(magnitude, 2)));
    }

    private static List<Channel> computeLocalOrientations(LocalInput input) {
        return input.edges.oriented().stream()
                .map(response -> new Channel(FloatImageOps.sqrtInPlace(input.blur.apply(response, 1)), 0, 1.4f))
                .toList();
    }

    private static List<Channel> computeStandardizedColors(LocalInput input) {
        return input.colors.channels().stream()
                .map(color -> Channel.ofSignedRange(standardize(input.blur.apply(color, 2)), 3))
                .toList();
    }

    private static Channel computeStandardizedTexture(LocalInput input) {
        return Channel.ofSignedRange(standardize(input.blur.apply(FloatImageOps.sqrt(input.edges.magnitude()), 4)), 3);
    }

    private static List<Channel> computePooledOrientations(LocalInput input) {
        List<Channel> channels = new ArrayList<>();
        for (GrayF32 response : input.edges.oriented()) {
            GrayF32 blurred = input.blur.apply(response, 2);
            channels.add(Channel.ofUnitRange(FloatImageOps.sqrt(blurred)));
            channels.add(Channel.ofUnitRange(FloatImageOps.sqrtInPlace(input.blur.applyInto(blurred, blurred, 4, 4))));
        }
        return channels;
    }

    private static List<Channel> computeImagePosition(LocalInput input) {
        float halfWidth = input.colors.width() / 2f;
        float halfHeight = input.colors.height() / 2f;
        return computePosition(input.colors.lightness(), halfWidth, halfHeight, halfWidth, halfHeight, 1);
    }

    /** Returns the x and y offsets from a center, in units of {@code unitX} and {@code unitY}, clipped to ±limit. */
    static List<Channel> computePosition(
            GrayF32 template, float centerX, float centerY, float unitX, float unitY, float limit) {
        GrayF32 offsetsX = template.createSameShape();
        GrayF32 offsetsY = template.createSameShape();
        for (int y = 0, i = 0; y < template.height; y++) {
            float offsetY = (y + 0.5f - centerY) / unitY;
            for (int x = 0; x < template.width; x++, i++) {
                offsetsX.data[i] = (x + 0.5f - centerX) / unitX;
                offsetsY.data[i] = offsetY;
            }
        }
        return List.of(Channel.ofSignedRange(offsetsX, limit), Channel.ofSignedRange(offsetsY, limit));
    }

    /** Normalizes a map to zero mean and unit variance. */
    private static GrayF32 standardize(GrayF32 map) {
        float mean = FloatImageOps.sum(map) / map.data.length;
        float variance = FloatImageOps.sum(FloatImageOps.multiply(map, map)) / map.data.length - mean * mean;
        float scale = (float) (1 / Math.sqrt(Math.max(variance, 0) + 1e-4));
        GrayF32 result = map.createSameShape();
        for (int i = 0; i < map.data.length; i++) result.data[i] = (map.data[i] - mean) * scale;
        return result;
    }
}
