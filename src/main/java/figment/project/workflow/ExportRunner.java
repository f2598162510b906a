package figment.project.workflow;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.dataset.DirectoryListing;
import figment.format.export.ExportFormat;
import figment.format.io.DirectoryLock;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a batch to a directory in one format, and records what each file was made from. It continues after a failed image, never replaces an input or its annotations, and refuses a directory that another run is writing.
 */
public record ExportRunner(ExportFormat format, Path outputDirectory, OverwritePolicy overwritePolicy) {
    /** How to treat an output file that already exists. */
    public enum OverwritePolicy {
        REFUSE,
        /** Replaces it, and deletes the unchanged files of a project's withdrawn masks. */
        REPLACE,
        /**
         * Keeps it if it is up to date, replaces it if its inputs have changed, and refuses if it is not an unchanged output of the same source and format. Deletes like {@link #REPLACE}.
         */
        RESUME
    }

    /** The result for one image: its fraction of foreground pixels and, for a prediction, the expected IoU. */
    public record ExportedImage(
            NamedFile imageFile,
            String status,
            boolean isChecked,
            double foregroundFraction,
            OptionalDouble confidence) {}

    /**
     * The files of masks that an earlier export contained and this one does not.
     *
     * @param retainedNames the files that were not deleted, because they were changed or are from another source
     */
    public record Cleanup(int deletedCount, List<String> retainedNames) {
        public static final Cleanup NONE = new Cleanup(0, List.of());

        private String formatSentences() {
            return (deletedCount == 0
                            ? ""
                            : " Deleted " + MessageFormatting.formatCount(deletedCount, "file")
                                    + " of withdrawn masks.")
                    + (retainedNames.isEmpty()
                            ? ""
                            : " Not part of this export, but not deleted, because they were changed or came from another source: "
                                    + MessageFormatting.abbreviateList(retainedNames) + ".");
        }
    }

    /**
     * The totals of an export.
     *
     * @param uncheckedCount masks written that are drafts or predictions, or were accepted in bulk
     * @param keptCount images whose outputs were up to date
     * @param excludedCount the project's images that are outside the export's scope
     */
    public record Report(
            int writtenCount,
            int uncheckedCount,
            int keptCount,
            int excludedCount,
            Cleanup cleanup,
            List<FileException> failures) {
        /** Formats the totals for the user. */
        public String formatSummary(Path outputDirectory) {
            return "Wrote " + MessageFormatting.formatCount(writtenCount, "image") + " to " + outputDirectory
                    + formatUncheckedClause()
                    + (keptCount == 0 ? "" : " Kept " + keptCount + " from before.")
                    + (excludedCount == 0
                            ? ""
                            : " Left out " + MessageFormatting.formatCount(excludedCount, "image") + ".")
                    + cleanup.formatSentences()
                    + (failures.isEmpty() ? "" : " " + failures.size() + " failed.");
        }

        private String formatUncheckedClause() {
            if (uncheckedCount == 0) return ".";
            if (writtenCount == 1) return ", from a mask that is not checked yet.";
            return uncheckedCount == writtenCount ? ", none checked." : ", " + uncheckedCount + " of them unchecked.";
        }
    }

    public ExportRunner(ExportFormat format, Path outputDirectory) {
        this(format, outputDirectory, OverwritePolicy.REFUSE);
    }

    public Report run(ExportBatch batch, Job job) {
        return run(batch, _ -> {}, _ -> {}, job);
    }

    /** Runs the export, calling the listeners for each image in order as soon as it is done. */
    public Report run(
            ExportBatch batch, Consumer<ExportedImage> onWritten, Consumer<FileException> onFailure, Job job) {
        boolean isNewDirectory = !Files.exists(outputDirectory);
        if (!isNewDirectory && !Files.isDirectory(outputDirectory))
            throw new FileException(outputDirectory, "is not a directory");
        InputGuard guard = new InputGuard(batch);
        guard.requireNotInput(outputDirectory);
        ExportPlan plan = new ExportPlan(batch, format, outputDirectory, job);
        String[] existingNames = outputDirectory.toFile().list();
        boolean needsMarker = (existingNames == null || existingNames.length == 0)
                && !batch.imageFiles().isEmpty()
                && guard.isInsideInput(outputDirectory);
        try (DirectoryLock lock = DirectoryLock.acquire(outputDirectory, DirectoryLock.Purpose.EXPORT);
                OutputJournal journal = new OutputJournal(outputDirectory)) {
            if (needsMarker)
                Disk.write(outputDirectory.resolve(DirectoryListing.EXPORT_MARKER_FILE), Disk.Content.of(""));
            return new ExportSession(this, plan, guard, journal, lock, job).run(onWritten, onFailure);
        } finally {
            if (isNewDirectory) {
                var _ = outputDirectory.toFile().delete(); // Succeeds only if nothing was written.
            }
        }
    }

    /** Returns the files that an export would replace or delete, so that the user can be asked first. */
    public List<Path> listExistingOutputs(ExportBatch batch) {
        ExportPlan plan = new ExportPlan(batch, format, outputDirectory, Job.serial());
        try (OutputJournal journal = new OutputJournal(outputDirectory)) {
            Stream<String> withdrawnNames = journal.streamEntries()
                    .filter(plan::isWithdrawn)
                    .map(JournalEntry::name)
                    .filter(name -> !ExportPlan.isPartialRecord(name) && plan.exists(name));
            return Stream.concat(plan.listExistingNames().stream(), withdrawnNames)
                    .map(outputDirectory::resolve)
                    .toList();
        }
    }
}
