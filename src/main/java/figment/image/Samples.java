package figment.image;

/** The upright stored samples of an image that 8-bit RGB cannot represent: 16-bit, float, or with more channels. */
public interface Samples {
    Size size();

    int channelCount();

    /** Returns the stored value of the pixel at the row-major {@code pixelIndex}. A float image may hold NaN. */
    float get(int channel, int pixelIndex);
}
