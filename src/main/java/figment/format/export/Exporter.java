package figment.format.export;

import figment.format.Disk;
import figment.format.Grouping;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.io.Json;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Defines the output files of one export format and their content. The caller writes them.
 *
 * <p>Each image's contribution to a dataset-wide file is first stored as a partial record in its own file. Memory use
 * is therefore independent of the dataset size, and a resumed export recomputes only the outdated records.
 */
public interface Exporter {
    /** The hidden subdirectory of an export that contains its journal and the partial records. */
    String RECORD_DIRECTORY = ".figment.outputs";

    /** Returns {@code stem} with the characters replaced that this format's readers would misread. */
    default String sanitizeStem(String stem) {
        return stem;
    }

    /** Returns the output files for one image. */
    List<Output<ExportItem>> getImageOutputs(Target target, Context context);

    /** Returns the dataset-wide output files, each generated from the ordered list of partial record files. */
    default List<Output<List<Path>>> getSummaryOutputs(Context context) {
        return List.of();
    }

    static <T> T readPartialRecord(Path file, Class<T> type) {
        return Json.read(file, type, Integer.MAX_VALUE);
    }

    /** An image to export; {@code stem} is its output name without extension, unique within the export. */
    record Target(NamedFile image, String stem, ExportFormat format) {
        /** Returns the partial record's path. Resuming an interrupted export requires that it does not change. */
        public String getPartialRecordName() {
            String formatKey = format.id().toUpperCase(Locale.ROOT).replace('-', '_');
            return RECORD_DIRECTORY + "/" + Disk.computeHash(formatKey + "/" + stem);
        }
    }

    /** The parameters shared by all images of an export. */
    record Context(
            Path outputDirectory,
            String className,
            Supplier<Grouping> grouping,
            PageChannelSelection selection,
            Job job) {
        List<RunLengthRegion> extractInstances(ExportItem item) {
            return grouping.get().objectsIn(item.mask());
        }
    }

    /** An output file: its path relative to the output directory, and the function that generates its content. */
    record Output<T>(String name, Function<T, Disk.Content> content) {}
}
