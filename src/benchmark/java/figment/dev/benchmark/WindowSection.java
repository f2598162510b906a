package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.format.Grouping;
import figment.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Times the studio on JavaFX's headless platform. */
final class WindowSection {
    private static final Baseline FRAME =
            Baseline.of("a 60 Hz frame", new Timing(1000.0 / 60)).atPercentile(99);
    private static final int START_COUNT = 11;

    private final BenchmarkContext context;
    private final SyntheticData synthetic;
    private final WindowDriver window;

    private WindowSection(BenchmarkContext context) {
        this.context = context;
        synthetic = new SyntheticData(context);
        window = new WindowDriver(context.createScratchPath());
    }

    /** Measures opening, training, batch prediction and the papers' methods. */
    static void measureProjects(BenchmarkContext context) {
        Path horses = context.resolveData("horses/val/images");
        Path horse = BenchmarkContext.listImages(horses).getFirst().file(), model = context.getModelFile("horses");
        WindowSection section = new WindowSection(context);
        WindowDriver window = section.window;
        context.measureRow(
                "opening the training horses, until the model is trained",
                context.getGrabCutBaseline(),
                () -> window.openUntilTrained(context.getHorseProject("train")));
        int count = context.getHorses().size();
        context.measureRow(
                "opening " + count + " horses, until all are predicted, for each",
                context.getGrabCutBaseline(),
                () -> window.openUntilIdle(createProject(context, horses, model))
                        .divideByItemCount(count));
        ScalingSection.measureSeries(
                context,
                "opening a project of %s, to a mask on screen",
                ScalingSection.createCountFormatter("image"),
                images -> section.timeOpening(
                        freezeModel(Project.open(section.synthetic.getProject((int) images)), model)),
                ScalingSection.IMAGE_COUNTS);
        section.measureDialogs();
        for (Method method : PapersSection.METHODS) {
            Path project = createProject(context, horse, PapersSection.getModelFile(context, method));
            context.measureRow(
                    "a stroke to its mask on screen by `" + method.id() + "`",
                    context.getGrabCutIterationBaseline(),
                    () -> {
                        window.openUntilIdle(project);
                        return window.timeStrokes(6);
                    });
        }
    }

    /** Interleaves the three kinds of start, so that drift in the machine's speed affects all equally. */
    static void measureStartup(BenchmarkContext context) throws IOException, InterruptedException {
        Path horse = BenchmarkContext.listImages(context.resolveData("horses/val/images"))
                .getFirst()
                .file();
        Path project = createProject(context, horse, context.getModelFile("horses"));
        Path homeDirectory = Files.createDirectories(context.createScratchPath());
        StartupTimer plain = new StartupTimer(homeDirectory),
                archived = new StartupTimer(homeDirectory).withClassArchive();
        StartupTimer studio = new StartupTimer(homeDirectory, project.toString()).withClassArchive();
        for (int repetition = 0; repetition < START_COUNT; repetition++)
            for (StartupTimer timer : List.of(plain, archived, studio)) timer.run();
        Baseline empty = Baseline.of(
                "the empty window",
                context.measureRow(
                        "an empty themed window, start to its frame on screen",
                        Baseline.NONE,
                        () -> plain.getTimingUntilLine(0)));
        Baseline archivedBaseline = Baseline.of(
                "the archived one",
                context.measureRow(
                        "the same with a class archive like the studio's",
                        empty,
                        () -> archived.getTimingUntilLine(0)));
        context.measureRow(
                "the studio, start to its window and image on screen",
                empty.withMaxRatio(1.5),
                () -> studio.getTimingUntilLine(0));
        context.measureRow("the same", archivedBaseline, () -> studio.getTimingUntilLine(0));
        context.measureRow("the studio, start to its first mask", empty, () -> studio.getTimingUntilLine(1));
    }

    /** Measures from the menu item to completion, pressing each dialog button as soon as it is enabled. */
    private void measureDialogs() {
        Path datasetDirectory = context.resolveData("horses/val");
        String horses = context.getHorses().size() + " horses";
        window.openUntilIdle(
                createProject(context, datasetDirectory.resolve("images"), context.getModelFile("horses")));
        context.measureRow(
                "matching the parts of two of those horses",
                context.getGrabCutBaseline(),
                () -> window.selectMenuItem("Match parts"));
        context.measureRow(
                "importing the masks of " + horses,
                context.getGrabCutBaseline(),
                () -> sum(
                        window.selectMenuItem("Import masks"),
                        window.pressButton("Choose a directory", datasetDirectory.resolve("masks")),
                        window.pressButton("Import")));
        context.measureRow(
                "exporting them",
                context.getGrabCutBaseline(),
                () -> sum(window.selectMenuItem("Export"), window.pressButton("Export")));
        window.openUntilIdle(freezeModel(Project.open(synthetic.getProject(10)), context.getModelFile("horses")));
        context.measureRow(
                "the learning curve of 10 synthetic horses",
                context.getGrabCutBaseline(),
                () -> window.selectMenuItem("Learning curve"));
    }

    private static Timing sum(Timing... steps) {
        return new Timing(Stream.of(steps).mapToDouble(Timing::computeMedian).sum());
    }

    /** Measures editing a small image, then each of {@code sizes}, in megapixels. */
    static void measureImageSizes(BenchmarkContext context, double... sizes) {
        WindowSection section = new WindowSection(context);
        section.synthetic.loadWarmModel();
        Baseline small = Baseline.of(
                SyntheticData.formatMegapixels(SyntheticData.SMALL_MEGAPIXELS),
                section.measureEditing(SyntheticData.SMALL_MEGAPIXELS, Baseline.NONE));
        for (double size : sizes) {
            section.measureEditing(size, size == 24 ? small.withMaxRatio(3) : small);
            if (size == 24) section.measureEvents(size, FRAME);
        }
    }

    /** Measures the JavaFX thread's CPU time per event during training. */
    static void measureEvents(BenchmarkContext context) {
        WindowSection section = new WindowSection(context);
        section.synthetic.loadWarmModel();
        for (double size : List.of(SyntheticData.SMALL_MEGAPIXELS, 24.0, 100.0)) {
            section.window.openUntilIdle(
                    createProject(context, section.synthetic.getImageFile(size), section.synthetic.getModelFile()));
            section.measureEvents(size, FRAME.withMaxRatio(0.5));
        }
    }

    /** Returns the time of a stroke, and leaves the image open. */
    private Timing measureEditing(double size, Baseline baseline) {
        Path project = createProject(context, synthetic.getImageFile(size), synthetic.getModelFile());
        String name = SyntheticData.formatMegapixels(size);
        context.measureRow(
                "opening " + name + ", to the first mask on screen", Baseline.NONE, () -> timeOpening(project));
        return context.measureRow(
                "a stroke to its mask on screen, " + name, baseline, () -> window.timeStrokes(size < 24 ? 20 : 10));
    }

    private Timing timeOpening(Path project) {
        return Timing.repeat(3, () -> window.openUntilMask(project));
    }

    private void measureEvents(double size, Baseline baseline) {
        String pattern = "JavaFX thread per %s event while training, " + SyntheticData.formatMegapixels(size);
        List<Example> examples = List.copyOf(context.readExamples("horses/train"));
        window.runWhileTraining(examples, () -> {
            context.measureRow(pattern.formatted("brush"), baseline, window::timeBrushEvents);
            context.measureRow(pattern.formatted("zoom"), baseline, window::timeZoomEvents);
            context.measureRow(pattern.formatted("scrub"), baseline, window::timeScrubEvents);
        });
    }

    private static Path createProject(BenchmarkContext context, Path images, Path model) {
        return freezeModel(Project.create(context.createScratchPath(), images, "horse"), model);
    }

    private static Path freezeModel(Project project, Path model) {
        try (project) {
            project.annotations().setGrouping(Grouping.ONE);
            project.models().freeze(Optional.of(BenchmarkContext.readModel(model)));
            return project.directory();
        }
    }
}
