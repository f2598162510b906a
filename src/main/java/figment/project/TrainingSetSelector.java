package figment.project;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.standard.PipelineSelection;
import figment.engine.training.DatasetStatistics;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.job.Job;
import figment.job.ProgressListener;
import figment.project.storage.AnnotationRepository;
import figment.project.workflow.SeparateObjectDetector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Selects a project's training examples: its checked masks, and the strokes on its other images if they can change the
 * model. Thread-safe.
 */
final class TrainingSetSelector {
    private static final int MAX_PROBED_STROKE_EXAMPLES = 16;

    private final AnnotationRepository repository;
    private final AnnotationService annotations;
    private final Map<NamedFile, CachedDetection> detections = new ConcurrentHashMap<>();
    private volatile @Nullable CachedStatistics latestStatistics;

    private record CachedStatistics(String hash, Optional<DatasetStatistics> statistics) {}

    private record CachedDetection(String hash, SeparateObjectDetector.Result result) {}

    TrainingSetSelector(AnnotationRepository repository, AnnotationService annotations) {
        this.repository = repository;
        this.annotations = annotations;
    }

    /** Returns the examples with masks, followed by those with strokes. */
    List<NamedExample> selectExamples(ProjectOptions options, Job job) {
        List<NamedExample> maskExamples = annotations.listExamples();
        if (options.method() != Method.STANDARD || options.strokeScope() == StrokeScope.PAINTED_OBJECT)
            return maskExamples;
        List<NamedExample> strokeExamples = annotations.listStrokeExamples();
        if (strokeExamples.isEmpty()) return maskExamples;
        boolean usesStrokes = findStatistics(maskExamples, options, job.reportingTo(ProgressListener.NONE))
                .map(PipelineSelection::usesStrokeExamples)
                .orElseGet(() -> options.strokeScope() == StrokeScope.SIMILAR_OBJECTS
                        || showSeparateObjects(strokeExamples, options, job));
        return usesStrokes
                ? Stream.concat(maskExamples.stream(), strokeExamples.stream()).toList()
                : maskExamples;
    }

    /** Hashes the images and labels of {@code examples}, and the page and channel that are read. */
    String computeHash(List<NamedExample> examples, ProjectOptions options) {
        return Disk.computeHash(examples.stream()
                .map(this::describeContent)
                .collect(Collectors.joining("\n", options.selection() + "\n", "")));
    }

    private String describeContent(NamedExample example) {
        NamedFile imageFile = example.imageFile();
        return repository.fileHashes().get(imageFile.file()).hash()
                + (example.isSparse()
                        ? " strokes " + repository.hashStrokes(imageFile)
                        : " mask " + repository.hashAcceptedMask(imageFile));
    }

    /** Returns empty if no mask has an object. Training reports the unreadable examples. */
    private Optional<DatasetStatistics> findStatistics(
            List<NamedExample> maskExamples, ProjectOptions options, Job job) {
        String hash = computeHash(maskExamples, options);
        CachedStatistics cached = latestStatistics;
        if (cached == null || !cached.hash().equals(hash)) {
            List<Example> readable = List.copyOf(NamedExample.filterReadable(maskExamples, _ -> {}, job));
            cached = new CachedStatistics(hash, DatasetStatistics.of(readable, job));
            latestStatistics = cached;
        }
        return cached.statistics();
    }

    /** Takes a vote among the images that have enough strokes; a tie is for separate objects. */
    private boolean showSeparateObjects(List<NamedExample> strokeExamples, ProjectOptions options, Job job) {
        int voteMargin = 0;
        boolean hasVote = false;
        for (NamedExample example : Example.sampleEvenly(strokeExamples, MAX_PROBED_STROKE_EXAMPLES)) {
            job.checkpoint();
            SeparateObjectDetector.Result result = detectSeparateObjects(example, options);
            if (result == SeparateObjectDetector.Result.UNDETERMINED) continue;
            hasVote = true;
            voteMargin += result == SeparateObjectDetector.Result.SEPARATE_OBJECTS ? 1 : -1;
        }
        return hasVote && voteMargin >= 0;
    }

    private SeparateObjectDetector.Result detectSeparateObjects(NamedExample example, ProjectOptions options) {
        try {
            String hash = computeHash(List.of(example), options);
            CachedDetection cached = detections.get(example.imageFile());
            if (cached == null || !cached.hash().equals(hash)) {
                cached = new CachedDetection(
                        hash,
                        SeparateObjectDetector.detect(
                                example::image,
                                annotations.read(example.imageFile()).strokes()));
                detections.put(example.imageFile(), cached);
            }
            return cached.result();
        } catch (FileException _) {
            return SeparateObjectDetector.Result.UNDETERMINED; // Opening or exporting the image reports the failure.
        }
    }
}
