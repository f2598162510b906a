package figment.project.workflow;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.export.ExportItem;
import figment.format.export.Exporter.Output;
import figment.format.export.Exporter.Target;
import figment.format.io.DirectoryLock;
import figment.format.io.MemoizedSupplier;
import figment.format.io.ParallelFileProcessor;
import figment.job.Job;
import figment.project.workflow.ExportRunner.Cleanup;
import figment.project.workflow.ExportRunner.ExportedImage;
import figment.project.workflow.ExportRunner.OverwritePolicy;
import figment.project.workflow.ExportRunner.Report;
import figment.project.workflow.JournalEntry.Origin;
import figment.project.workflow.JournalEntry.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run of an {@link ExportRunner}, while it holds the lock of the output directory. */
final class ExportSession {
    private final ExportRunner options;
    private final ExportPlan plan;
    private final InputGuard guard;
    private final OutputJournal journal;
    private final DirectoryLock lock;
    private final ResumeValidator resumeValidator;
    private final ParallelFileProcessor processor;

    /** An image whose outputs are complete; {@code exported} is empty if they were up to date. */
    private record Result(Target target, boolean isChecked, Optional<ExportedImage> exported) {}

    ExportSession(
            ExportRunner options,
            ExportPlan plan,
            InputGuard guard,
            OutputJournal journal,
            DirectoryLock lock,
            Job job) {
        this.options = options;
        this.plan = plan;
        this.guard = guard;
        this.journal = journal;
        this.lock = lock;
        resumeValidator = new ResumeValidator(plan, journal, options.format(), options.outputDirectory());
        processor = new ParallelFileProcessor(job, "Writing " + options.format().id());
    }

    Report run(Consumer<ExportedImage> onWritten, Consumer<FileException> onFailure) {
        for (Output<?> summary : plan.listSummaryOutputs()) validateOutput(summary.name());
        if (options.overwritePolicy() == OverwritePolicy.REPLACE)
            plan.listExistingNames().forEach(this::requireNotAnnotation);
        if (isResuming()) resumeValidator.validateSummaries();
        deleteUnusedPartialRecords();
        // Deleting first keeps a new file whose name differs from a withdrawn one only by case.
        Cleanup cleanup = options.overwritePolicy() == OverwritePolicy.REFUSE ? Cleanup.NONE : deleteWithdrawn();

        List<FileException> failures = new ArrayList<>();
        Consumer<FileException> failureListener = onFailure.andThen(failures::add);
        List<Target> completed = new ArrayList<>();
        List<Boolean> checkedFlags = new ArrayList<>();
        List<Boolean> writtenCheckedFlags = new ArrayList<>();
        processor.forEach(
                plan.getTargets(),
                this::exportImage,
                result -> {
                    completed.add(result.target());
                    checkedFlags.add(result.isChecked());
                    result.exported().ifPresent(onWritten.andThen(image -> writtenCheckedFlags.add(image.isChecked())));
                },
                failureListener);
        lock.requireHeld();
        findIncompleteSummary(completed)
                .ifPresentOrElse(failureListener, () -> writeSummaries(completed, checkedFlags.contains(true)));
        return new Report(
                writtenCheckedFlags.size(),
                Collections.frequency(writtenCheckedFlags, false),
                completed.size() - writtenCheckedFlags.size(),
                plan.getBatch().excludedFiles().size(),
                cleanup,
                failures);
    }

    private boolean isResuming() {
        return options.overwritePolicy() == OverwritePolicy.RESUME;
    }

    private Result exportImage(Target target) {
        List<Output<ExportItem>> outputs = plan.listImageOutputs(target);
        for (Output<?> output : outputs) validateOutput(output.name());
        return processor.runWithMemoryReservation(
                target.image().file(), plan.getBatch().selection(), () -> writeImageOutputs(target, outputs));
    }

    private Result writeImageOutputs(Target target, List<Output<ExportItem>> outputs) {
        Supplier<ExportItem> loader =
                new MemoizedSupplier<>(() -> plan.getBatch().itemLoader().apply(target.image()));
        long inputHash = plan.computeInputHash(target, loader);
        Source source = plan.getSource(target);
        List<Output<ExportItem>> outdated = new ArrayList<>();
        List<JournalEntry> upToDate = new ArrayList<>();
        for (Output<ExportItem> output : outputs) {
            Optional<JournalEntry> entry =
                    isResuming() ? resumeValidator.findUpToDate(output.name(), source, inputHash) : Optional.empty();
            entry.ifPresentOrElse(upToDate::add, () -> outdated.add(output));
        }
        boolean isChecked = outdated.isEmpty()
                ? upToDate.getFirst().origin().isChecked()
                : loader.get().isChecked();
        Origin origin = new Origin(options.format(), source, Fingerprint.ofText(target.stem()), inputHash, isChecked);
        // Records the new path of a source that has moved.
        for (JournalEntry entry : upToDate)
            journal.putEntry(new JournalEntry(entry.name(), entry.contentHash(), origin));
        if (outdated.isEmpty()) return new Result(target, isChecked, Optional.empty());

        ExportItem item = loader.get();
        lock.requireHeld();
        for (Output<ExportItem> output : outdated)
            journal.writeFile(output.name(), output.content().apply(item), origin);
        double foregroundFraction =
                (double) item.mask().area() / item.mask().size().area();
        return new Result(
                target,
                isChecked,
                Optional.of(new ExportedImage(
                        target.image(), item.state(), isChecked, foregroundFraction, item.confidence())));
    }

    /** Returns a failure if resuming would remove from the set-level files an image that an earlier run completed. */
    private Optional<FileException> findIncompleteSummary(List<Target> completed) {
        Set<Target> completedTargets = Set.copyOf(completed);
        return resumeValidator
                .findExistingSummary()
                .filter(_ -> isResuming())
                .filter(_ -> plan.getTargets().stream()
                        .anyMatch(target ->
                                !completedTargets.contains(target) && journal.contains(target.getPartialRecordName())))
                .map(name -> new OutputExistsException(
                        options.outputDirectory().resolve(name),
                        "is not updated, because it has the results of an image that failed"));
    }

    private void writeSummaries(List<Target> completed, boolean hasCheckedMask) {
        if (completed.isEmpty()) return;
        Origin origin =
                new Origin(options.format(), plan.getSource(plan.getTargets().getFirst()), 0, 0, hasCheckedMask);
        for (Output<List<Path>> summary : plan.listSummaryOutputs()) {
            validateOutput(summary.name());
            Disk.Content content = summary.content()
                    .apply(completed.stream()
                            .map(target -> options.outputDirectory().resolve(target.getPartialRecordName()))
                            .toList());
            Optional<JournalEntry> upToDate = (isResuming()
                            ? resumeValidator.findReplaceable(summary.name())
                            : Optional.<JournalEntry>empty())
                    .filter(entry -> entry.contentHash() == Fingerprint.ofContent(content));
            upToDate.ifPresentOrElse(
                    entry -> journal.putEntry(new JournalEntry(entry.name(), entry.contentHash(), origin)),
                    () -> journal.writeFile(summary.name(), content, origin));
        }
    }

    /** Keeps the invariant that a format's partial records are those of the images in its set-level files. */
    private void deleteUnusedPartialRecords() {
        journal.streamEntries()
                .filter(entry -> entry.origin().format() == options.format()
                        && ExportPlan.isPartialRecord(entry.name())
                        && !entry.name().contains("..")
                        && plan.findTarget(entry.origin()).isEmpty())
                .toList()
                .forEach(entry -> journal.deleteFile(entry.name()));
    }

    private Cleanup deleteWithdrawn() {
        int deletedCount = 0;
        List<String> retainedNames = new ArrayList<>();
        for (JournalEntry entry : journal.streamEntries().toList()) {
            boolean isWithdrawn = plan.isWithdrawn(entry);
            if (!isWithdrawn && !plan.isNamedAfterExcludedImage(entry.origin())) continue;
            if (!plan.exists(entry.name())) continue;
            if (isWithdrawn
                    && journal.findUnchanged(entry.name()).isPresent()
                    && !guard.isInput(options.outputDirectory().resolve(entry.name()))) {
                journal.deleteFile(entry.name());
                deletedCount++;
            } else retainedNames.add(entry.name());
        }
        return new Cleanup(deletedCount, retainedNames);
    }

    private void validateOutput(String name) {
        Path file = Disk.requireInside(
                options.outputDirectory(), options.outputDirectory().resolve(name));
        guard.requireNotInput(file);
        if (options.overwritePolicy() == OverwritePolicy.REFUSE
                && !ExportPlan.isPartialRecord(name)
                && plan.exists(name)) throw new OutputExistsException(file);
    }

    /** Among the input's annotations, only Figment's own unchanged predictions and exports of this source are replaced. */
    private void requireNotAnnotation(String name) {
        Path file = options.outputDirectory().resolve(name);
        if (!guard.isAnnotationPath(file) || guard.isInput(file)) return;
        boolean isReproducible = journal.findUnchanged(name)
                .filter(entry -> !entry.origin().isChecked() || plan.hasSameSource(entry.origin()))
                .isPresent();
        if (!isReproducible) {
            throw new FileException(
                    file,
                    "is an annotation of the input images, which no output replaces;"
                            + " choose another directory, or delete it first");
        }
    }
}
