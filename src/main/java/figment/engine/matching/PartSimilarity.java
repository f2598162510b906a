package figment.engine.matching;

import figment.image.Photo;
import figment.job.Job;
import java.util.List;

/** Computes the unary evidence that a source fragment and a target window show the same object part. */
public interface PartSimilarity {
    /** Returns unnormalized evidence for each source fragment of {@code level}, indexed by target window. */
    List<float[]> computeEvidence(PyramidLevel level, Photo source, Photo target, Job job);
}
