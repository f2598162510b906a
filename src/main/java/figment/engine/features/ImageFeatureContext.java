package figment.engine.features;

import figment.image.ops.GradientCostMap;

/** An image at one resolution, with the color quantization and gradient costs that all its feature channels share. */
public record ImageFeatureContext(
        OpponentColorImage colors, ColorQuantization quantization, GradientCostMap gradientCosts) {
    public static ImageFeatureContext of(OpponentColorImage colors) {
        return of(colors, ColorQuantization.of(colors));
    }

    private static ImageFeatureContext of(OpponentColorImage colors, ColorQuantization quantization) {
        return new ImageFeatureContext(colors, quantization, colors.computeGradientCosts());
    }

    /** Returns the context of the same image at another resolution, reusing the color cluster centers. */
    public ImageFeatureContext withResolutionOf(OpponentColorImage resized) {
        return of(resized, quantization.applyTo(resized));
    }

    public int width() {
        return colors.width();
    }

    public int height() {
        return colors.height();
    }
}
