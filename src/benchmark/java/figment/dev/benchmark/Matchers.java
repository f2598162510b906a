package figment.dev.benchmark;

import boofcv.abst.feature.associate.AssociateDescription;
import boofcv.abst.feature.detdesc.DetectDescribePoint;
import boofcv.alg.filter.derivative.DerivativeType;
import boofcv.alg.filter.derivative.GImageDerivativeOps;
import boofcv.alg.tracker.klt.ConfigKlt;
import boofcv.alg.tracker.klt.KltTrackFault;
import boofcv.alg.tracker.klt.PyramidKltFeature;
import boofcv.alg.tracker.klt.PyramidKltTracker;
import boofcv.factory.feature.associate.ConfigAssociateGreedy;
import boofcv.factory.feature.associate.FactoryAssociation;
import boofcv.factory.feature.detdesc.FactoryDetectDescribe;
import boofcv.factory.tracker.FactoryTrackerAlg;
import boofcv.factory.transform.pyramid.FactoryPyramid;
import boofcv.struct.border.BorderType;
import boofcv.struct.feature.AssociatedIndex;
import boofcv.struct.feature.TupleDesc_F64;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.ImageType;
import boofcv.struct.pyramid.ConfigDiscreteLevels;
import boofcv.struct.pyramid.PyramidDiscrete;
import figment.engine.features.OpponentColorImage;
import figment.engine.matching.PartCorrespondences;
import figment.engine.matching.PartSimilarity;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.ops.FloatImageOps;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import figment.kernel.Matrix;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.ddogleg.struct.FastArray;

/** Baseline point matchers from a pair's source image to its target. A point without a match maps to itself. */
final class Matchers {
    /** Window radii of KLT and NCC, and the NCC search radius, in pixels. */
    private static final int KLT_RADIUS = 7;

    private static final int NCC_RADIUS = 16;
    private static final int NCC_SEARCH_RADIUS = 20;

    private Matchers() {}

    /** Translates a point by the displacement of the nearest part at the finest level. */
    static UnaryOperator<Point2D> createTreeMatcher(MatchingPair pair, PartSimilarity similarity) {
        PartCorrespondences matching =
                PartCorrespondences.compute(pair.source(), pair.target(), similarity, Job.parallel());
        return point -> {
            PartCorrespondences.Part part = matching.findNearestPart(
                    point.getX(), point.getY(), matching.levels().size() - 1);
            BoundingBox to = part.bestMatch().area();
            return translate(
                    point,
                    to.centerX() - part.area().centerX(),
                    to.centerY() - part.area().centerY());
        };
    }

    /** The same fragment tree, with NCC instead of class-based consistency. */
    static UnaryOperator<Point2D> createNccTreeMatcher(MatchingPair pair) {
        return createTreeMatcher(pair, (level, source, target, _) -> {
            Matrix from = level.extractWindows(source), to = level.extractWindows(target);
            return Arrays.stream(level.getFragmentWindows())
                    .mapToObj(fragment -> {
                        Matrix template = new Matrix(1, from.rows());
                        template.setRow(0, from.getColumn(fragment));
                        float[] similarities =
                                Arrays.copyOf(template.multiply(to).values(), to.columns());
                        for (int i = 0; i < similarities.length; i++)
                            similarities[i] = (float) Math.pow((1 + similarities[i]) / 2, 10);
                        return similarities;
                    })
                    .toList();
        });
    }

    /** Exhaustive local NCC search, independently for each point. */
    static UnaryOperator<Point2D> createNccMatcher(MatchingPair pair) {
        GrayF32 source = toGray(pair.source()), target = toGray(pair.target());
        return point -> {
            int left = (int) point.getX() - NCC_RADIUS, top = (int) point.getY() - NCC_RADIUS;
            Patch template = PatchExtractor.extract(source, left, top, 2 * NCC_RADIUS);
            Point2D best = point;
            double maxScore = -1;
            for (int dy = -NCC_SEARCH_RADIUS; dy <= NCC_SEARCH_RADIUS; dy++) {
                for (int dx = -NCC_SEARCH_RADIUS; dx <= NCC_SEARCH_RADIUS; dx++) {
                    double score = computeCorrelation(
                            template, PatchExtractor.extract(target, left + dx, top + dy, 2 * NCC_RADIUS));
                    if (score > maxScore) {
                        maxScore = score;
                        best = translate(point, dx, dy);
                    }
                }
            }
            return best;
        };
    }

    private static double computeCorrelation(Patch first, Patch second) {
        float[] a = first.values(), b = second.values();
        double meanA = first.computeMean(), meanB = second.computeMean(), ab = 0, aa = 0, bb = 0;
        for (int i = 0; i < a.length; i++) {
            ab += (a[i] - meanA) * (b[i] - meanB);
            aa += (a[i] - meanA) * (a[i] - meanA);
            bb += (b[i] - meanB) * (b[i] - meanB);
        }
        return ab / Math.sqrt(aa * bb + 1e-9);
    }

    /** BoofCV's pyramidal tracker. */
    static UnaryOperator<Point2D> createKltMatcher(MatchingPair pair) {
        PyramidDiscrete<GrayF32> source = createPyramid(pair.source()), target = createPyramid(pair.target());
        GrayF32[] dx = new GrayF32[source.getNumLayers()], dy = dx.clone();
        for (int i = 0; i < dx.length; i++) {
            dx[i] = source.getLayer(i).createSameShape();
            dy[i] = source.getLayer(i).createSameShape();
            GImageDerivativeOps.gradient(DerivativeType.SOBEL, source.getLayer(i), dx[i], dy[i], BorderType.EXTENDED);
        }
        ConfigKlt config = new ConfigKlt();
        config.maxPerPixelError = 255; // The default rejects any illumination change.
        config.maxIterations = 100;
        PyramidKltTracker<GrayF32, GrayF32> tracker =
                FactoryTrackerAlg.kltPyramid(config, GrayF32.class, GrayF32.class);
        return point -> {
            PyramidKltFeature feature = new PyramidKltFeature(dx.length, KLT_RADIUS);
            feature.setPosition((float) point.getX(), (float) point.getY());
            tracker.setImage(source, dx, dy);
            if (!tracker.setDescription(feature)) return point;
            tracker.setImage(target);
            return tracker.track(feature) == KltTrackFault.SUCCESS ? new Point2D.Double(feature.x, feature.y) : point;
        };
    }

    private static PyramidDiscrete<GrayF32> createPyramid(Photo image) {
        PyramidDiscrete<GrayF32> pyramid =
                FactoryPyramid.discreteGaussian(ConfigDiscreteLevels.levels(3), -1, 2, true, ImageType.SB_F32);
        pyramid.process(toGray(image));
        return pyramid;
    }

    /**
     * BoofCV's SIFT with the ratio test. A point moves by the median displacement of the three nearest matched
     * keypoints.
     */
    static UnaryOperator<Point2D> createSiftMatcher(MatchingPair pair) {
        Keypoints source = Keypoints.of(pair.source()), target = Keypoints.of(pair.target());
        AssociateDescription<TupleDesc_F64> associate = FactoryAssociation.greedy(
                new ConfigAssociateGreedy(true, 0.8, -1),
                FactoryAssociation.scoreEuclidean(TupleDesc_F64.class, false));
        associate.setSource(source.descriptors);
        associate.setDestination(target.descriptors);
        associate.associate();
        List<AssociatedIndex> pairs = associate.getMatches().toList();
        return point -> {
            List<AssociatedIndex> nearestPairs = pairs.stream()
                    .sorted(Comparator.comparingDouble(
                            match -> source.positions.get(match.src).distance(point)))
                    .limit(3)
                    .toList();
            ToDoubleFunction<ToDoubleFunction<Point2D>> median = axis -> nearestPairs.stream()
                    .mapToDouble(match -> axis.applyAsDouble(target.positions.get(match.dst))
                            - axis.applyAsDouble(source.positions.get(match.src)))
                    .sorted()
                    .skip(1)
                    .findFirst()
                    .orElse(0);
            return nearestPairs.size() < 3
                    ? point
                    : translate(point, median.applyAsDouble(Point2D::getX), median.applyAsDouble(Point2D::getY));
        };
    }

    private static GrayF32 toGray(Photo image) {
        return FloatImageOps.scale(OpponentColorImage.of(image).lightness(), 255);
    }

    private static Point2D translate(Point2D point, double dx, double dy) {
        return new Point2D.Double(point.getX() + dx, point.getY() + dy);
    }

    private record Keypoints(List<Point2D> positions, FastArray<TupleDesc_F64> descriptors) {
        /** Detects at twice the image size, following Lowe. */
        static Keypoints of(Photo image) {
            DetectDescribePoint<GrayF32, TupleDesc_F64> sift = FactoryDetectDescribe.sift(null, GrayF32.class);
            sift.detect(toGray(image.resize(image.size().scale(2))));
            Keypoints keypoints = new Keypoints(new ArrayList<>(), new FastArray<>(TupleDesc_F64.class));
            for (int i = 0; i < sift.getNumberOfFeatures(); i++) {
                keypoints.positions.add(new Point2D.Double(sift.getLocation(i).x / 2, sift.getLocation(i).y / 2));
                keypoints.descriptors.add(sift.getDescription(i).copy());
            }
            return keypoints;
        }
    }
}
