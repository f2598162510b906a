package figment.format.dataset;

import figment.format.NamedFile;
import figment.format.annotation.Annotation;
import figment.format.annotation.AnnotationInventory;
import figment.format.annotation.ImportDiagnostics;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import java.util.List;
import java.util.Set;

/** Reads the annotations among files that are not images, in whichever format they have. */
public final class AnnotationReader {
    private AnnotationReader() {}

    /**
     * Reads the first format that gives annotations, and warns of the others: a dataset that was converted has the same
     * annotations in several. Returns an empty list if no file is an annotation in a supported format.
     */
    static List<Annotation> readFiles(
            List<NamedFile> files, Set<String> imageNames, ImportDiagnostics diagnostics, Job job) {
        AnnotationInventory inventory = AnnotationInventory.of(files, job);
        inventory.getFailures().forEach(diagnostics::recordFailure);
        List<Annotation> annotations = List.of();
        for (var entry : inventory.getFilesByFormat().entrySet()) {
            if (annotations.isEmpty()) {
                annotations = entry.getKey().read(entry.getValue(), imageNames, diagnostics, job);
                continue;
            }
            List<String> names = entry.getValue().stream().map(NamedFile::name).toList();
            diagnostics.recordWarning("Skipped "
                    + MessageFormatting.formatCount(names.size(), entry.getKey().getDisplayName() + " file") + " ("
                    + MessageFormatting.abbreviateList(names) + "), because an import reads one annotation format.");
        }
        if (!annotations.isEmpty())
            inventory
                    .describeUnsupportedFiles()
                    .forEach(problem -> diagnostics.recordWarning("Skipped " + problem.getMessage() + "."));
        return annotations;
    }

    /** Records a failure for each known but unsupported format, to explain why an import found no masks. */
    public static void reportUnsupportedFiles(List<NamedFile> files, ImportDiagnostics diagnostics, Job job) {
        AnnotationInventory.of(files, job).describeUnsupportedFiles().forEach(diagnostics::recordFailure);
    }
}
