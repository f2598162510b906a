package figment.engine.features;

import boofcv.struct.image.GrayF32;
import figment.image.Photo;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import java.util.List;

/**
 * An image as lightness in [0, 1] and two opponent color channels. The opponent channels are partly normalized by
 * lightness, which makes them robust to shadows. It approximates CIELAB without the cube roots.
 */
public record OpponentColorImage(GrayF32 lightness, GrayF32 redGreen, GrayF32 yellowBlue) {
    public static OpponentColorImage of(Photo image) {
        GrayF32 lightness = new GrayF32(image.size().width(), image.size().height());
        OpponentColorImage colors =
                new OpponentColorImage(lightness, lightness.createSameShape(), lightness.createSameShape());
        int[] pixels = image.pixels();
        float[] lightnessValues = lightness.data,
                redGreenValues = colors.redGreen.data,
                yellowBlueValues = colors.yellowBlue.data;
        for (int i = 0; i < pixels.length; i++) {
            int r = pixels[i] >> 16 & 0xFF;
            int g = pixels[i] >> 8 & 0xFF;
            int b = pixels[i] & 0xFF;
            float sum = r + 2 * g + b;
            float scale = 1 / (sum * 0.25f + 100);
            lightnessValues[i] = sum * (1f / 1020);
            redGreenValues[i] = (r - g) * scale * 1.5f;
            yellowBlueValues[i] = (r + g - 2 * b) * scale * 0.5f;
        }
        return colors;
    }

    public List<GrayF32> channels() {
        return List.of(lightness, redGreen, yellowBlue);
    }

    public int width() {
        return lightness.width;
    }

    public int height() {
        return lightness.height;
    }

    public OpponentColorImage downsampleByTwo() {
        return new OpponentColorImage(
                FloatImageOps.downsampleByTwo(lightness),
                FloatImageOps.downsampleByTwo(redGreen),
                FloatImageOps.downsampleByTwo(yellowBlue));
    }

    public GradientCostMap computeGradientCosts() {
        return GradientCostMap.of(lightness, redGreen, yellowBlue);
    }
}
