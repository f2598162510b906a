package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.engine.features.ScribbleMaps;
import figment.image.ops.FloatImageOps;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The cover of the 2004 paper: all detections vote, then those that disagree with the result are removed. */
final class VotingCover {
    /** The minimum fraction of a detection's mask that must agree with the vote. */
    private static final float MIN_AGREEMENT = 0.75f;

    private VotingCover() {}

    static FragmentCover compute(List<FragmentDetection> detections) {
        List<FragmentDetection> sortedDetections = detections.stream()
                .sorted(Comparator.comparingDouble(detection -> -detection.computeWeight()))
                .toList();
        GrayF32 figure = FragmentCover.computeVoteMap(sortedDetections);
        for (int i = 0; i < figure.data.length; i++) figure.data[i] = Math.round(figure.data[i]);
        ScribbleMaps voteResult = new ScribbleMaps(figure, FloatImageOps.complement(figure), figure.createSameShape());
        Stream<FragmentCover.Step> removals = sortedDetections.stream()
                .filter(detection -> detection.computeAgreement(voteResult) < MIN_AGREEMENT)
                .map(detection -> new FragmentCover.Step(detection, false));
        return new FragmentCover(Stream.concat(
                        sortedDetections.stream().map(detection -> new FragmentCover.Step(detection, true)), removals)
                .toList());
    }
}
