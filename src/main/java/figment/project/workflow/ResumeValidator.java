package figment.project.workflow;

import figment.format.Disk;
import figment.format.export.ExportFormat;
import figment.format.export.Exporter.Output;
import figment.format.io.MessageFormatting;
import figment.project.workflow.JournalEntry.Origin;
import figment.project.workflow.JournalEntry.Source;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Decides what a resumed export does with an existing file. It keeps one that is up to date, and replaces one that it
 * wrote for the same source and format. For any other it throws {@link OutputExistsException}.
 */
record ResumeValidator(ExportPlan plan, OutputJournal journal, ExportFormat format, Path outputDirectory) {
    /** Throws if rewriting the set-level files would discard another input's results or a user's changes. */
    void validateSummaries() {
        for (Output<?> summary : plan.listSummaryOutputs()) {
            var _ = findReplaceable(summary.name());
        }
        Optional<String> summaryName = findExistingSummary();
        if (summaryName.isEmpty()) return;
        long otherImageCount = journal.streamEntries()
                .filter(entry -> entry.origin().format() == format && ExportPlan.isPartialRecord(entry.name()))
                .filter(entry -> !plan.isWithdrawn(entry) && isFromOtherInput(entry.origin()))
                .count();
        if (otherImageCount > 0) {
            throw new OutputExistsException(
                    outputDirectory.resolve(summaryName.get()),
                    "has the results of " + MessageFormatting.formatCount(otherImageCount, "image")
                            + " that this input does not contain");
        }
    }

    Optional<String> findExistingSummary() {
        return plan.listSummaryOutputs().stream()
                .map(Output::name)
                .filter(plan::exists)
                .findFirst();
    }

    private boolean isFromOtherInput(Origin origin) {
        return plan.findTarget(origin)
                .filter(target -> plan.hasSameSource(origin)
                        || origin.inputHash()
                                == plan.computeInputHash(
                                        target,
                                        () -> plan.getBatch().itemLoader().apply(target.image())))
                .isEmpty();
    }

    /** Returns the entry of an image's output if it is up to date, or empty if it is to be written. */
    Optional<JournalEntry> findUpToDate(String name, Source source, long inputHash) {
        boolean isPartialRecord = ExportPlan.isPartialRecord(name);
        Optional<JournalEntry> entry = isPartialRecord ? journal.findUnchanged(name) : findReplaceable(name);
        if (entry.isEmpty() || entry.get().origin().inputHash() == inputHash) return entry;
        if (isPartialRecord || entry.get().origin().source().matches(source)) return Optional.empty();
        throw new OutputExistsException(outputDirectory.resolve(name), "was made from another input");
    }

    /** Returns the entry of a file that is unchanged and in this format, or empty if there is no content to lose. */
    Optional<JournalEntry> findReplaceable(String name) {
        if (!plan.exists(name)) return Optional.empty();
        Path file = outputDirectory.resolve(name);
        if (!journal.contains(name))
            throw new OutputExistsException(file, "exists already, with no record of what it was made from");
        Optional<JournalEntry> entry = journal.findUnchanged(name);
        // Outputs are not synced, so a power loss can leave one empty.
        if (entry.isEmpty() && Disk.getFileSize(file) > 0)
            throw new OutputExistsException(file, "was changed after Figment wrote it");
        ExportFormat writtenFormat = entry.map(found -> found.origin().format()).orElse(format);
        if (writtenFormat != format) {
            throw new OutputExistsException(
                    file, "was written in the format " + writtenFormat.id() + ", not " + format.id());
        }
        return entry;
    }
}
