package figment.studio.view.importexport;

import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.NamedFile;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.DirectoryListing;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import figment.project.AnnotationStatus;
import figment.project.ExportScope;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.project.workflow.BatchPredictor;
import figment.project.workflow.ExportBatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A subset of images offered for export.
 *
 * @param note caveats displayed below the title, such as the number of unreviewed masks
 * @param previewBatchFactory builds a batch that contains at least the given image
 */
record ExportSelection(
        String title,
        String note,
        List<NamedFile> entries,
        Function<Job, ExportBatch> batchFactory,
        BiFunction<NamedFile, Job, ExportBatch> previewBatchFactory) {

    /** Returns the non-empty selections, the most conservative first. Does no disk I/O. */
    static List<ExportSelection> listForProject(Project project, Optional<NamedFile> openEntry) {
        List<NamedFile> acceptedEntries = project.exports().listImages(ExportScope.ACCEPTED);
        List<NamedFile> allEntries = project.exports().listImages(ExportScope.ALL);
        int imageCount = project.images().list().size();
        long unreviewedCount = allEntries.stream()
                .filter(entry -> !project.annotations().getStatus(entry).isChecked())
                .count();
        long bulkAcceptedCount = acceptedEntries.stream()
                .filter(entry -> project.annotations().getStatus(entry) == AnnotationStatus.BULK)
                .count();
        Function<Job, ExportBatch> acceptedBatchFactory =
                job -> project.exports().createBatch(ExportScope.ACCEPTED, job);
        BiFunction<NamedFile, Job, ExportBatch> currentMaskBatchFactory =
                (entry, job) -> project.exports().createBatch(List.of(entry), job);
        String bulkNote =
                bulkAcceptedCount == 0 ? "" : "Includes " + bulkAcceptedCount + " accepted in bulk, unreviewed. ";
        String excludedNote = describeExcluded(imageCount - acceptedEntries.size(), "with no accepted mask");
        long editedCount = acceptedEntries.stream()
                .filter(entry -> project.annotations().getStatus(entry) == AnnotationStatus.EDITED)
                .count();
        return Stream.of(
                        new ExportSelection(
                                "Accepted, with later edits (" + acceptedEntries.size() + ")",
                                "Includes " + editedCount + " edited after acceptance, unreviewed. " + bulkNote
                                        + excludedNote,
                                editedCount == 0 ? List.of() : acceptedEntries,
                                job -> project.exports().createEditedBatch(job),
                                currentMaskBatchFactory),
                        new ExportSelection(
                                "The accepted masks (" + acceptedEntries.size() + ")",
                                (editedCount == 0 ? "" : "Excludes your later edits to " + editedCount + ". ")
                                        + bulkNote
                                        + excludedNote,
                                acceptedEntries,
                                acceptedBatchFactory,
                                (_, job) -> acceptedBatchFactory.apply(job)),
                        new ExportSelection(
                                "This image, as it is shown",
                                openEntry
                                        .filter(entry -> !project.annotations()
                                                .getStatus(entry)
                                                .isChecked())
                                        .map(_ -> "Its mask counts as unreviewed until you press Enter on it.")
                                        .orElse(""),
                                openEntry.stream().toList(),
                                job -> currentMaskBatchFactory.apply(openEntry.orElseThrow(), job),
                                currentMaskBatchFactory),
                        new ExportSelection(
                                "All, with drafts and predictions (" + allEntries.size() + ")",
                                (unreviewedCount == 0
                                                ? ""
                                                : "Includes "
                                                        + MessageFormatting.formatCount(
                                                                unreviewedCount, "unreviewed mask")
                                                        + ". ")
                                        + describeExcluded(imageCount - allEntries.size(), "that you skipped"),
                                allEntries,
                                job -> project.exports().createBatch(ExportScope.ALL, job),
                                currentMaskBatchFactory))
                .filter(selection -> !selection.entries.isEmpty())
                .toList();
    }

    /** Selects the images in a directory outside the project, with masks predicted by {@code model}. Does disk I/O. */
    static ExportSelection ofDirectory(Path directory, Project project, Model model) {
        DirectoryListing images = DatasetLayout.of(directory).images();
        if (images.files().isEmpty()) throw new FileException(directory, "contains no images");
        ProjectOptions options = project.options();
        Grouping grouping = project.annotations().getGrouping();
        BiFunction<List<NamedFile>, Job, ExportBatch> predictionBatchFactory =
                (entries, job) -> BatchPredictor.using(() -> model)
                        .createBatch(entries, options.selection(), options.className(), grouping, job);
        return new ExportSelection(
                "Images in " + Disk.getFileName(directory) + " ("
                        + images.files().size() + ")",
                images.warnings().stream().findFirst().orElse("The masks are unreviewed predictions."),
                images.files(),
                job -> predictionBatchFactory.apply(images.files(), job).withInputDirectories(List.of(directory)),
                (entry, job) -> predictionBatchFactory.apply(List.of(entry), job));
    }

    private static String describeExcluded(int excludedCount, String reason) {
        return excludedCount == 0
                ? ""
                : "Excludes " + MessageFormatting.formatCount(excludedCount, "image") + " " + reason + ".";
    }
}
