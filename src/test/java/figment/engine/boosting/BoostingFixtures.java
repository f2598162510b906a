package figment.engine.boosting;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import java.util.Arrays;
import java.util.List;

/** Builds boosting inputs of one row of pixels, with zero initial logits and uniform sampling weights. */
final class BoostingFixtures {
    private BoostingFixtures() {}

    /** Channel values in [1, 127] are stored unchanged. The margin is 0, so features read only the pixel itself. */
    static BoostingInput createInput(float[]... channelValues) {
        int width = channelValues[0].length;
        List<Channel> channels = Arrays.stream(channelValues)
                .map(values -> new Channel(createRow(values), 1, 127))
                .toList();
        return new BoostingInput(new QuantizedFeatureStack(width, 1, 0).withChannels(channels), new GrayF32(width, 1));
    }

    static BoostingExample createExample(BoostingInput input, float[] targets, int fold) {
        GrayF32 samplingWeights = new GrayF32(targets.length, 1);
        Arrays.fill(samplingWeights.data, 1);
        return new BoostingExample(input, createRow(targets), samplingWeights, fold);
    }

    private static GrayF32 createRow(float[] values) {
        GrayF32 row = new GrayF32(values.length, 1);
        row.data = values;
        return row;
    }
}
