package figment.engine.convnet;

import figment.kernel.Convolution;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The weights of a U-Net (Ronneberger et al. 2015) with average pooling, nearest-neighbor upsampling and additive skip
 * connections. Each level has two encoder layers and one decoder layer, whose output has the width of the next finer
 * level. A linear layer then gives the logits in its first channel.
 *
 * @param layers three per level from the finest, then the output layer
 */
record UNet(List<ConvLayer> layers) {
    static final int LAYERS_PER_LEVEL = 3;

    /** Creates a network of zeros with {@code widths[level]} channels, each a multiple of 4. */
    static UNet createZero(int inputCount, int[] widths) {
        List<ConvLayer> layers = new ArrayList<>();
        for (int level = 0; level < widths.length; level++) {
            layers.add(ConvLayer.createZero(level == 0 ? inputCount : widths[level - 1], widths[level]));
            layers.add(ConvLayer.createZero(widths[level], widths[level]));
            layers.add(ConvLayer.createZero(widths[level], widths[Math.max(level - 1, 0)]));
        }
        layers.add(ConvLayer.createZero(widths[0], Convolution.OUTPUT_BLOCK));
        return new UNet(List.copyOf(layers));
    }

    UNet createSameShape() {
        return createZero(getInputCount(), getWidths());
    }

    int getInputCount() {
        return layers.getFirst().inputCount();
    }

    int getLevelCount() {
        return layers.size() / LAYERS_PER_LEVEL;
    }

    int[] getWidths() {
        return IntStream.range(0, getLevelCount())
                .map(level -> layers.get(LAYERS_PER_LEVEL * level).outputCount())
                .toArray();
    }

    /** Returns the number of which an input's width and height must be multiples. */
    int getSizeMultiple() {
        return 1 << (getLevelCount() - 1);
    }
}
