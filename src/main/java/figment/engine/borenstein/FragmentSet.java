package figment.engine.borenstein;

import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.image.Patch;
import figment.image.SourceRegion;
import figment.job.Job;
import java.util.List;
import java.util.stream.IntStream;

/** The selected fragments of a class, with each paper's selection procedure and their serialization. */
record FragmentSet(List<Fragment> fragments) {
    private static final int MAX_FRAGMENTS = 50_000;
    private static final int PATCH_AREA = Fragment.SIDE * Fragment.SIDE;

    /** The floats stored per fragment: anchor x, y, width and height, threshold, and reliability. */
    private static final int ATTRIBUTE_COUNT = 6;

    /** Selects the three quarters of the candidates with the highest hit rate at {@code falseAlarmRate} (2002). */
    static FragmentSet selectReliable(CandidateFragments candidates, double falseAlarmRate, Job job) {
        List<DetectionThreshold> thresholds = candidates.computeThresholds(
                (scores, positiveCount) -> DetectionThreshold.forFalseAlarmRate(falseAlarmRate, scores, positiveCount),
                job);
        return new FragmentSet(candidates
                .select(
                        FragmentSelector.selectByHitRate(thresholds, Math.ceilDiv(3 * thresholds.size(), 4)),
                        thresholds)
                .fragments());
    }

    /** Selects the most informative half of the candidates, keeping their ground-truth masks (2004). */
    static FragmentSet selectInformative(CandidateFragments candidates, Job job) {
        return new FragmentSet(selectInformativeHalf(candidates, job).fragments());
    }

    /** Selects the most informative half of the candidates, and estimates their masks (2004). */
    static FragmentSet selectWithEstimatedMasks(
            CandidateFragments candidates, FragmentTrainingImages trainingImages, Job job) {
        return new FragmentSet(
                FragmentMaskEstimator.estimateMasks(selectInformativeHalf(candidates, job), trainingImages, job));
    }

    private static CandidateFragments selectInformativeHalf(CandidateFragments candidates, Job job) {
        List<DetectionThreshold> thresholds =
                candidates.computeThresholds(DetectionThreshold::maximizeInformation, job);
        return candidates.select(
                FragmentSelector.selectByInformationGain(thresholds, Math.ceilDiv(thresholds.size(), 2), job),
                thresholds);
    }

    void save(ModelArchive archive) {
        float[] attributes = new float[ATTRIBUTE_COUNT * fragments.size()];
        byte[] patches = new byte[2 * PATCH_AREA * fragments.size()];
        for (int i = 0; i < fragments.size(); i++) {
            Fragment fragment = fragments.get(i);
            NormalizedRectangle anchor = fragment.anchor();
            float[] fragmentAttributes = {
                anchor.x(), anchor.y(), anchor.width(), anchor.height(), fragment.threshold(), fragment.reliability()
            };
            System.arraycopy(fragmentAttributes, 0, attributes, ATTRIBUTE_COUNT * i, ATTRIBUTE_COUNT);
            int offset = 2 * PATCH_AREA * i;
            for (Patch patch : List.of(fragment.gray(), fragment.mask())) {
                for (float value : patch.values()) patches[offset++] = (byte) Math.round(value * 255);
            }
        }
        archive.put("fragments.count", fragments.size());
        archive.put("fragments.facts", attributes);
        archive.put("fragments.patches", patches);
        archive.putSourceRegions(
                "fragments.sources",
                List.of(fragments.stream().map(Fragment::source).toList()));
    }

    static FragmentSet load(ModelArchive archive) {
        int fragmentCount = archive.getInt("fragments.count", 0, MAX_FRAGMENTS);
        float[] attributes = archive.getFloats("fragments.facts", (long) ATTRIBUTE_COUNT * fragmentCount);
        byte[] patches = archive.getBytes("fragments.patches", 2L * PATCH_AREA * fragmentCount);
        List<SourceRegion> sources =
                archive.getSourceRegions("fragments.sources", 1).getFirst();
        if (sources.size() != fragmentCount) {
            throw new CorruptModelException(
                    "fragments.sources must have " + fragmentCount + " entries, but has " + sources.size());
        }
        return new FragmentSet(IntStream.range(0, fragmentCount)
                .mapToObj(i -> {
                    int offset = ATTRIBUTE_COUNT * i;
                    NormalizedRectangle anchor = new NormalizedRectangle(
                            attributes[offset], attributes[offset + 1], attributes[offset + 2], attributes[offset + 3]);
                    if (!isValidAnchor(anchor) || attributes[offset + 5] <= 0 || attributes[offset + 5] > MAX_FRAGMENTS)
                        throw new CorruptModelException("fragment " + i + " is out of range: anchor " + anchor
                                + ", reliability " + attributes[offset + 5]);
                    return new Fragment(
                            anchor,
                            decodePatch(patches, 2 * i),
                            decodePatch(patches, 2 * i + 1),
                            sources.get(i),
                            attributes[offset + 4],
                            attributes[offset + 5]);
                })
                .toList());
    }

    private static boolean isValidAnchor(NormalizedRectangle anchor) {
        return NormalizedGrayImage.SIZE.bounds().contains(anchor.x(), anchor.y())
                && Math.min(anchor.width(), anchor.height()) >= SearchWindows.SIDE / 2f
                && Math.max(anchor.width(), anchor.height()) <= NormalizedGrayImage.SIZE.width();
    }

    private static Patch decodePatch(byte[] patches, int index) {
        float[] values = new float[PATCH_AREA];
        for (int i = 0; i < PATCH_AREA; i++) values[i] = Byte.toUnsignedInt(patches[index * PATCH_AREA + i]) / 255f;
        return new Patch(Fragment.SIDE, 1, values);
    }
}
