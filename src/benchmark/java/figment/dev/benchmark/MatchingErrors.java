package figment.dev.benchmark;

import figment.engine.matching.ClassConsistency;
import figment.format.Dataset;
import figment.format.NamedExample;
import figment.format.Reading;
import figment.job.Job;
import java.awt.geom.Point2D;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Prints a Markdown table of each matcher's mean error against known correspondences: {@code MatchingErrors DATA}. */
public final class MatchingErrors {
    private static final int SYNTHETIC_OBJECT_COUNT = 100;
    private static final int TEST_PAIR_COUNT = 20;

    private MatchingErrors() {}

    public static void main(String... arguments) {
        Job job = Job.parallel();
        List<NamedExample> train = Dataset.in(Path.of(arguments[0], "horses/train"), Reading.UNDECIDED, job)
                .examples();
        List<NamedExample> validation = Dataset.in(Path.of(arguments[0], "horses/val"), Reading.UNDECIDED, job)
                .examples();
        System.out.println(
                "| Change | Figment | Not moving | KLT | SIFT | NCC | NCC in the same tree |\n|---|--:|--:|--:|--:|--:|--:|");
        printRow(
                "synthetic horses, pose and light",
                job.map(SYNTHETIC_OBJECT_COUNT, MatchingPair::ofPoseAndLight),
                job.map(TEST_PAIR_COUNT, i -> MatchingPair.ofPoseAndLight(-1 - i)));
        printRow(
                "real images, warped and shaded",
                train.stream().map(MatchingPair::withShading).toList(),
                validation.stream()
                        .limit(TEST_PAIR_COUNT)
                        .map(MatchingPair::withShading)
                        .toList());
        printRow(
                "real images, warped and inverted",
                train.stream().map(MatchingPair::withInversion).toList(),
                validation.stream()
                        .limit(TEST_PAIR_COUNT)
                        .map(MatchingPair::withInversion)
                        .toList());
        System.exit(0);
    }

    static ClassConsistency createConsistency(List<MatchingPair> trainingPairs) {
        return new ClassConsistency(
                trainingPairs.stream().map(MatchingPair::source).toList(),
                trainingPairs.stream().map(MatchingPair::target).toList());
    }

    private static void printRow(String name, List<MatchingPair> trainingPairs, List<MatchingPair> testPairs) {
        List<Function<MatchingPair, UnaryOperator<Point2D>>> matchers = List.of(
                pair -> Matchers.createTreeMatcher(pair, createConsistency(trainingPairs)),
                _ -> UnaryOperator.identity(),
                Matchers::createKltMatcher,
                Matchers::createSiftMatcher,
                Matchers::createNccMatcher,
                Matchers::createNccTreeMatcher);
        System.out.println(matchers.stream()
                .map(matcher -> testPairs.stream()
                        .mapToDouble(pair -> pair.computeError(matcher.apply(pair)))
                        .average()
                        .orElseThrow())
                .map(error -> String.format(Locale.ROOT, "%.2f", error))
                .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
    }
}
