package figment.project.workflow;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.export.ExportFormat;
import figment.format.export.ExportItem;
import figment.format.export.Exporter;
import figment.format.export.Exporter.Output;
import figment.format.export.Exporter.Target;
import figment.format.io.MemoizedSupplier;
import figment.job.Job;
import figment.job.ProgressListener;
import figment.project.workflow.JournalEntry.Origin;
import figment.project.workflow.JournalEntry.Source;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that a batch produces in one format and directory, and the inputs that each depends on. It writes none. */
final class ExportPlan {
    private final ExportBatch batch;
    private final ExportFormat format;
    private final Exporter exporter;
    private final Exporter.Context context;
    private final Path realOutputDirectory;
    private final List<Target> targets;
    private final Map<Long, Target> targetsByStemHash = new HashMap<>();
    private final Set<Long> excludedStemHashes;
    private final List<Source> wholeProjects;

    ExportPlan(ExportBatch batch, ExportFormat format, Path outputDirectory, Job job) {
        this.batch = batch;
        this.format = format;
        exporter = format.getExporter();
        realOutputDirectory = Disk.toRealPath(outputDirectory);
        context = new Exporter.Context(
                outputDirectory,
                batch.className(),
                new MemoizedSupplier<>(batch.grouping()),
                batch.selection(),
                job.reportingTo(ProgressListener.NONE));
        Map<NamedFile, String> stems = OutputNames.assign(batch.listAllFiles(), exporter::sanitizeStem);
        targets = batch.imageFiles().stream()
                .map(imageFile -> new Target(imageFile, stems.getOrDefault(imageFile, imageFile.stem()), format))
                .toList();
        for (Target target : targets) targetsByStemHash.put(Fingerprint.ofText(target.stem()), target);
        excludedStemHashes = batch.excludedFiles().stream()
                .map(imageFile -> Fingerprint.ofText(stems.getOrDefault(imageFile, imageFile.stem())))
                .collect(Collectors.toSet());
        wholeProjects = batch.provenance().wholeProjects().stream()
                .map(project -> Source.of(project, realOutputDirectory))
                .toList();
    }

    ExportBatch getBatch() {
        return batch;
    }

    List<Target> getTargets() {
        return targets;
    }

    List<Output<ExportItem>> listImageOutputs(Target target) {
        return exporter.getImageOutputs(target, context);
    }

    List<Output<List<Path>>> listSummaryOutputs() {
        return exporter.getSummaryOutputs(context);
    }

    /** Returns the names of the outputs that exist, without the partial records. */
    List<String> listExistingNames() {
        return Stream.concat(
                        targets.stream().flatMap(this::streamOutputNames),
                        listSummaryOutputs().stream().map(Output::name))
                .filter(name -> !isPartialRecord(name) && exists(name))
                .toList();
    }

    private Stream<String> streamOutputNames(Target target) {
        try {
            return listImageOutputs(target).stream().map(Output::name);
        } catch (FileException _) {
            return Stream.empty(); // Writing this image reports the failure.
        }
    }

    boolean exists(String name) {
        return Files.exists(context.outputDirectory().resolve(name), LinkOption.NOFOLLOW_LINKS);
    }

    static boolean isPartialRecord(String name) {
        return name.startsWith(Exporter.RECORD_DIRECTORY + "/");
    }

    Source getSource(Target target) {
        return Source.of(batch.provenance().sourcePath().apply(target.image()), realOutputDirectory);
    }

    /** Returns the target that has the same output name as the image that a file was made from. */
    Optional<Target> findTarget(Origin origin) {
        return Optional.ofNullable(targetsByStemHash.get(origin.stemHash()));
    }

    /** Whether a file is from the same project or image as the file that this plan writes in its place. */
    boolean hasSameSource(Origin origin) {
        return findTarget(origin)
                .or(() -> targets.stream().findFirst())
                .filter(target -> getSource(target).matches(origin.source()))
                .isPresent();
    }

    /** Whether a file is from an earlier export of one of the batch's projects, and this plan has no such file. */
    boolean isWithdrawn(JournalEntry entry) {
        Origin origin = entry.origin();
        if (origin.format() != format || wholeProjects.stream().noneMatch(origin.source()::matches)) return false;
        if (origin.stemHash() == 0) return targets.isEmpty();
        // An image's copy changes its extension when the image changes its encoding.
        return findTarget(origin)
                .map(target -> streamOutputNames(target).toList())
                .map(names -> !names.isEmpty() && !names.contains(entry.name()))
                .orElse(true);
    }

    /** Whether a file has the output name of an image that a whole project's export leaves out. */
    boolean isNamedAfterExcludedImage(Origin origin) {
        return !wholeProjects.isEmpty() && origin.format() == format && excludedStemHashes.contains(origin.stemHash());
    }

    /** Hashes everything that determines the target's outputs. Calls {@code item} only for a stored mask. */
    long computeInputHash(Target target, Supplier<ExportItem> item) {
        Path imageFile = target.image().file();
        Fingerprint fingerprint = new Fingerprint()
                .add(String.valueOf(ExportPlan.class.getPackage().getImplementationVersion()))
                .add(format.id())
                .add(target.image().name())
                .add(batch.selection().page())
                .add(batch.selection().channel())
                // The stored mask of a missing image can still be exported.
                .add(Files.isRegularFile(imageFile) ? Fingerprint.ofFile(imageFile) : 0);
        if (format.listsInstances())
            fingerprint.add(batch.className()).add(context.grouping().get().id());
        if (format == ExportFormat.LABELME)
            fingerprint.add(Source.of(imageFile, realOutputDirectory).relativePathHash());
        batch.provenance()
                .predictionKey()
                .apply(target.image())
                .ifPresentOrElse(fingerprint::add, () -> addStoredItem(item.get(), fingerprint));
        return fingerprint.toLong();
    }

    private void addStoredItem(ExportItem item, Fingerprint fingerprint) {
        fingerprint.add(item.state()).add(item.mask());
        if (format == ExportFormat.CSV) fingerprint.add(item.calibration().get().toString());
        if (format == ExportFormat.ALPHA || format == ExportFormat.CUTOUT)
            fingerprint.add(item.scribbles().get());
    }
}
