package figment.format.dataset;

import java.util.Arrays;

/**
 * The statistics of one label image from which {@link MaskSetReader} infers the meaning of a set's labels.
 *
 * @param labels the distinct positive labels, in ascending order
 * @param connectedCount the number of those that form one connected component; not measured for a single label
 * @param whiteArea the number of pixels with the label 255
 * @param otherArea the number of pixels with another positive label
 * @param hasForegroundBorder whether nearly all border pixels have a positive label
 */
record LabelSummary(
        long[] labels,
        int connectedCount,
        boolean hasBackground,
        int whiteArea,
        int otherArea,
        boolean hasForegroundBorder) {
    static final double MIN_BORDER_FRACTION = 0.9;

    static LabelSummary of(LabelImage image) {
        long[] values = image.findDistinctLabels();
        long[] labels = Arrays.stream(values).filter(value -> value > 0).toArray();
        return new LabelSummary(
                labels,
                labels.length <= 1 ? labels.length : new RegionStatistics(image, values).countConnectedValues(),
                Arrays.binarySearch(values, LabelValue.BACKGROUND) >= 0,
                image.computeArea(label -> label == LabelValue.WHITE),
                image.computeArea(label -> label > 0 && label != LabelValue.WHITE),
                image.computeBorderFraction(label -> label > 0) > MIN_BORDER_FRACTION);
    }
}
