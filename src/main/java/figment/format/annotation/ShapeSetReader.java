package figment.format.annotation;

import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.annotation.AnnotatedShape.Kind;
import figment.format.io.MessageFormatting;
import figment.format.io.ParallelFileProcessor;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Turns the parsed shapes of one import into annotations, with one class selection for all of them. */
final class ShapeSetReader {
    /** The content of a file that annotates several images. */
    record Container(List<ImageShapes> images, List<String> declaredClasses, List<String> warnings) {}

    private record Entry(NamedFile source, boolean dependsOnImageFrame, Supplier<ImageShapes> loader) {}

    private final ImportDiagnostics diagnostics;
    private final ParallelFileProcessor processor;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> instanceClasses = new TreeSet<>();
    private final Set<String> markerClasses = new TreeSet<>();
    private final Set<String> declaredClasses = new TreeSet<>();
    private int markerCount;

    ShapeSetReader(ImportDiagnostics diagnostics, Job job) {
        this.diagnostics = diagnostics;
        processor = new ParallelFileProcessor(job, "Reading annotations");
    }

    void declareClasses(Iterable<String> classNames) {
        classNames.forEach(name -> declaredClasses.add(AnnotatedShape.normalizeClassName(name)));
    }

    /** Reads files that annotate one image each. They are parsed again on demand, so that none stays in memory. */
    List<Annotation> readImageFiles(List<NamedFile> files, Function<NamedFile, ImageShapes> parser) {
        record Result(Entry entry, List<AnnotatedShape> shapes) {}
        processor.forEach(
                files,
                file -> {
                    ImageShapes image = parser.apply(file);
                    return new Result(
                            new Entry(image.source(), image.dependsOnImageFrame(), () -> parser.apply(file)),
                            image.shapes());
                },
                result -> addEntry(result.entry(), result.shapes()),
                diagnostics::recordFailure);
        return createAnnotations();
    }

    List<Annotation> readContainerFiles(List<NamedFile> files, Function<NamedFile, Container> parser) {
        for (Container container : processor.map(files, parser, diagnostics::recordFailure)) {
            container
                    .images()
                    .forEach(image -> addEntry(
                            new Entry(image.source(), image.dependsOnImageFrame(), () -> image), image.shapes()));
            declareClasses(container.declaredClasses());
            container.warnings().forEach(diagnostics::recordWarning);
        }
        return createAnnotations();
    }

    private void addEntry(Entry entry, List<AnnotatedShape> shapes) {
        entries.add(entry);
        for (AnnotatedShape shape : shapes) {
            if (shape.isInstance()) instanceClasses.add(shape.className());
            if (shape.kind() != Kind.MARKER) continue;
            markerClasses.add(shape.className());
            markerCount++;
        }
    }

    private List<Annotation> createAnnotations() {
        if (entries.isEmpty()) return List.of();
        if (markerCount > 0 && !instanceClasses.isEmpty()) {
            diagnostics.recordWarning("Skipped " + MessageFormatting.formatCount(markerCount, "shape")
                    + " without an area, such as points and lines.");
        }
        Set<String> presentClasses = instanceClasses.isEmpty() ? markerClasses : instanceClasses;
        declaredClasses.addAll(markerClasses);
        boolean isUnnamed = presentClasses.size() == 1
                && presentClasses.iterator().next().startsWith(AnnotatedShape.UNCLASSIFIED)
                && diagnostics.getReading().getOption(ImportOption.LABEL).isEmpty();
        Predicate<String> isSelectedClass =
                isUnnamed ? presentClasses::contains : diagnostics.selectClass(presentClasses, declaredClasses);
        UnaryOperator<String> toStoredName = name -> isUnnamed ? InstanceRaster.UNNAMED_CLASS : name;
        return entries.stream()
                .map(entry -> new Annotation(
                        entry.source(),
                        size -> entry.loader().get().rasterize(size, isSelectedClass, toStoredName),
                        entry.dependsOnImageFrame()))
                .toList();
    }
}
