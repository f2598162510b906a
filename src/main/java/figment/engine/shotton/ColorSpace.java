package figment.engine.shotton;

import figment.image.Patch;

/**
 * The color space in which patches are compared (Shotton 2004, equation A.1, with the U row corrected to sum to zero).
 * The constant names are the values of a stored setting.
 */
public enum ColorSpace {
    GREY,
    RGB,
    YUV;

    private static final float[][] YUV_FROM_RGB = {
        {0.299f, 0.587f, 0.114f}, {-0.169f, -0.331f, 0.5f}, {0.5f, -0.419f, -0.081f}
    };

    int channelCount() {
        return this == GREY ? 1 : 3;
    }

    Patch convert(Patch rgb) {
        if (this == RGB) return rgb;
        float[] rgbValues = rgb.values();
        int area = rgb.side() * rgb.side();
        float[] values = new float[channelCount() * area];
        for (int channel = 0; channel < channelCount(); channel++) {
            float[] coefficients = YUV_FROM_RGB[channel];
            for (int i = 0; i < area; i++) {
                values[channel * area + i] = coefficients[0] * rgbValues[i]
                        + coefficients[1] * rgbValues[area + i]
                        + coefficients[2] * rgbValues[2 * area + i];
            }
        }
        return new Patch(rgb.side(), channelCount(), values);
    }
}
