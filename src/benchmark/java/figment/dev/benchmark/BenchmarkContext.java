package figment.dev.benchmark;

import figment.engine.Model;
import figment.engine.Segmenter;
import figment.format.Dataset;
import figment.format.Disk;
import figment.format.ModelFile;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.dataset.DirectoryListing;
import figment.format.dataset.TrimapDirectory;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Trimap;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * State shared by the sections: the data directory, the output table, and a scratch directory that caches models and
 * grabCut timings. The first section that needs a cached item creates it and prints its row.
 */
final class BenchmarkContext {
    private static final int MEDIAN_IMAGE_COUNT = 11;

    private final String section;
    private final int heapGigabytes;
    private final Path dataDirectory;
    private final Path scratchDirectory;
    private final List<TestImage> horses = new ArrayList<>();
    private boolean isHeaderPrinted;
    private boolean hasFailed;

    /** An image with its trimap and ground-truth mask. */
    record TestImage(Photo image, Trimap strokes, Mask truth) {}

    BenchmarkContext(String section, int heapGigabytes, Path dataDirectory, Path scratchDirectory) {
        this.section = section;
        this.heapGigabytes = heapGigabytes;
        this.dataDirectory = dataDirectory;
        this.scratchDirectory = scratchDirectory;
    }

    Path resolveData(String name) {
        return dataDirectory.resolve(name);
    }

    Path resolveScratch(String name) {
        return scratchDirectory.resolve(name);
    }

    /** Returns a unique path in the scratch directory. */
    Path createScratchPath() {
        return resolveScratch(UUID.randomUUID().toString());
    }

    /** Returns a path in the scratch directory, calling {@code creator} first if it does not exist. */
    Path getOrCreate(String name, Consumer<Path> creator) {
        if (!Files.exists(resolveScratch(name))) creator.accept(resolveScratch(name));
        return resolveScratch(name);
    }

    static List<NamedFile> listImages(Path directory) {
        return DirectoryListing.of(directory).filterImages().files();
    }

    List<NamedExample> readExamples(String name) {
        return Dataset.in(resolveData(name), Reading.UNDECIDED, Job.parallel()).examples();
    }

    /** Reads the images that contain no object, as examples with empty masks. */
    List<NamedExample> readNegativeExamples() {
        return listImages(resolveData("non-class")).stream()
                .map(scene -> NamedExample.withEmptyMask(scene, Reading.UNDECIDED.getPageChannelSelection()))
                .toList();
    }

    /** Returns {@code horses/val} with its trimaps, decoded once. */
    List<TestImage> getHorses() {
        if (horses.isEmpty()) {
            TrimapDirectory trimaps = TrimapDirectory.open(
                    resolveData("horses/val/trimaps"), listImages(resolveData("horses/val/images")), Reading.UNDECIDED);
            for (NamedExample example : readExamples("horses/val"))
                horses.add(new TestImage(
                        example.image(), trimaps.readTrimap(example.imageFile()).orElseThrow(), example.mask()));
        }
        return horses;
    }

    /** Returns the default method's model file for the data set {@code name}. */
    Path getModelFile(String name) {
        Baseline baseline = switch (name) {
            case "horses" -> getRetimedGrabCutBaseline(75);
            case "plants" -> getRetimedGrabCutBaseline(150);
            default -> getGrabCutBaseline();
        };
        return trainModelFile("the " + name, baseline, resolveData(name + "/train"));
    }

    /** Returns the model file that {@code figment train} writes for {@code arguments}. */
    Path trainModelFile(String description, Baseline baseline, Object... arguments) {
        return getOrCreate(
                description.replaceAll("\\W+", "-") + ".figment",
                file -> measureRow(
                        "`train` on " + description + ", cold",
                        baseline,
                        () -> timeCommand(List.of("train", "--out", file), arguments)));
    }

    static Model readModel(Path model) {
        return ModelFile.read(model).model();
    }

    /** Predicts a full-size mask on a new {@link Photo}, so that no cached resampling is reused. */
    static Mask predictFirstMask(Model model, Photo image, Trimap strokes) {
        return predictMask(model.prepare(new Photo(image.size(), image.pixels()), Job.parallel()), strokes);
    }

    static Mask predictFirstMask(Model model, Photo image) {
        return predictFirstMask(model, image, Trimap.blank(image.size()));
    }

    static Mask predictMask(Segmenter segmenter, Trimap strokes) {
        return segmenter.segment(strokes, List.of(), Job.parallel()).mask().materialize(Job.parallel());
    }

    /** Times one run of the launcher with this section's heap limit. */
    Timing timeCommand(Object... arguments) {
        return ChildProcess.runFigment(heapGigabytes, arguments);
    }

    Timing timeSegmentCommand(int runCount, Path input, Path model, Object... options) {
        return Timing.repeat(
                runCount,
                () -> timeCommand(List.of("segment", input, "--model", model, "--out", createScratchPath()), options));
    }

    private Timing timeCommand(List<Object> arguments, Object[] options) {
        return timeCommand(Stream.concat(arguments.stream(), Stream.of(options)).toArray());
    }

    /** Times {@code figment new} on a data set's images, with one import option. */
    Timing timeNewCommand(Path project, Path datasetDirectory, String option, Path annotationPath) {
        return timeCommand("new", project, "--images", datasetDirectory.resolve("images"), option, annotationPath);
    }

    /** Returns a project of the {@code train} or {@code val} horses, with their masks accepted. */
    Path getHorseProject(String split) {
        Path datasetDirectory = resolveData("horses/" + split);
        return getOrCreate(
                split + "-figment",
                project -> timeNewCommand(project, datasetDirectory, "--masks", datasetDirectory.resolve("masks")));
    }

    /** G: the median time of five grabCut iterations on a horse with its trimap. */
    Baseline getGrabCutBaseline() {
        return readPeerBaseline("G", 0);
    }

    /** G, measured again next to the row on the horses nearest the median, since a shared machine's speed drifts. */
    Baseline getRetimedGrabCutBaseline(double target) {
        List<TestImage> medianImages = Stream.of(readPeerLine(2).split(" "))
                .map(index -> getHorses().get(Integer.parseInt(index)))
                .toList();
        DoubleSupplier median = () -> Timing.merge(medianImages.stream()
                        .map(horse -> Timing.measureOnce(() -> new GrabCut(horse.image, horse.strokes))))
                .computeMedian();
        return new Baseline("G, timed beside it", median, 50, target);
    }

    /** The time of one more grabCut iteration, after a click on its largest error. */
    Baseline getGrabCutIterationBaseline() {
        return readPeerBaseline("one more iteration", 1);
    }

    private Baseline readPeerBaseline(String name, int line) {
        return Baseline.of(name, new Timing(Double.parseDouble(readPeerLine(line))));
    }

    private String readPeerLine(int line) {
        try {
            return Files.readAllLines(getOrCreate("grabcut.txt", this::timeGrabCut))
                    .get(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void timeGrabCut(Path file) {
        List<Timing> iterationTimings = new ArrayList<>();
        List<Timing> initialTimings = getHorses().stream()
                .map(horse -> {
                    List<GrabCut> peer = new ArrayList<>();
                    Timing initialTiming = Timing.measureOnce(() -> peer.add(new GrabCut(horse.image, horse.strokes)));
                    SimulatedClick.findCorrection(peer.getFirst().toMask(), horse.truth, horse.strokes)
                            .map(click -> click.addTo(horse.strokes))
                            .ifPresent(strokes -> iterationTimings.add(
                                    Timing.measureOnce(() -> peer.getFirst().refine(strokes, 1))));
                    return initialTiming;
                })
                .toList();
        Timing initialTiming = Timing.merge(initialTimings.stream());
        String medianImages = IntStream.range(0, initialTimings.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        index -> initialTimings.get(index).computeMedian()))
                .skip(Math.max(0, initialTimings.size() - MEDIAN_IMAGE_COUNT) / 2)
                .limit(MEDIAN_IMAGE_COUNT)
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
        Timing iterationTiming = Timing.merge(iterationTimings.stream());
        // OpenCV allocates outside the Java heap.
        measureRow(
                "grabCut, five iterations on a horse with its trimap (G)",
                Baseline.NONE,
                () -> initialTiming.withMemory(0, ""));
        measureRow("grabCut, one more iteration after a click", Baseline.NONE, () -> iterationTiming.withMemory(0, ""));
        Disk.write(
                file,
                out -> out.write(
                        (initialTiming.computeMedian() + "\n" + iterationTiming.computeMedian() + "\n" + medianImages)
                                .getBytes(StandardCharsets.UTF_8)));
    }

    /** Measures and prints a row. On failure the row shows the exception, and the returned time is NaN. */
    Timing measureRow(String operation, Baseline baseline, Callable<Timing> measure) {
        System.gc();
        try {
            double baselineBefore = baseline.milliseconds().getAsDouble();
            Timing timing = measure.call();
            double ratio = timing.computePercentile(baseline.percentile())
                    / ((baselineBefore + baseline.milliseconds().getAsDouble()) / 2);
            printRow(
                    operation,
                    formatDuration(timing.computeMedian()),
                    timing.runCount() > 1 ? formatDuration(timing.computePercentile(95)) : "",
                    timing.formatMemory(),
                    baseline.name(),
                    MarkdownTable.boldIf(MarkdownTable.formatNumber(ratio), ratio > baseline.target()),
                    MarkdownTable.formatNumber(baseline.target()));
            return timing;
        } catch (Exception | OutOfMemoryError e) {
            hasFailed = true;
            printRow(
                    operation, "**failed**: " + e.toString().lines().findFirst().orElseThrow(), "", "", "", "", "");
            return new Timing(Double.NaN);
        }
    }

    private void printRow(Object... cells) {
        String title = "`" + section + "`, in a " + heapGigabytes + " GB heap";
        if (!isHeaderPrinted)
            MarkdownTable.printHeader(title, "Median", "95th percentile", "Peak memory", "Against", "Ratio", "Target");
        isHeaderPrinted = true;
        MarkdownTable.printRow(cells);
    }

    private static String formatDuration(double milliseconds) {
        return milliseconds < 1000
                ? MarkdownTable.formatNumber(milliseconds) + " ms"
                : MarkdownTable.formatNumber(milliseconds / 1000) + " s";
    }

    boolean hasFailed() {
        return hasFailed;
    }
}
