package figment.cli;

import figment.engine.matching.ClassConsistency;
import figment.engine.matching.PartCorrespondences;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.DirectoryListing;
import figment.format.export.CorrespondenceWriter;
import figment.format.io.MessageFormatting;
import figment.format.io.ParallelFileProcessor;
import figment.image.Photo;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment match}: computes part correspondences between two images, and writes them as CSV and PNG. */
@Command(
        name = "match",
        description = "Compute part correspondences between two images.",
        footer = {"", "Writes matches.csv and matches.png."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MatchCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "A", description = "The source image, whose parts are matched.")
    private Path sourceFile;

    @Parameters(index = "1", paramLabel = "B", description = "The target image, which is searched.")
    private Path targetFile;

    @Option(
            names = "--set-a",
            paramLabel = "DIR",
            required = true,
            order = 1,
            description = "Images of other objects of the class, under the imaging conditions of A.")
    private Path sourceSetDirectory;

    @Option(
            names = "--set-b",
            paramLabel = "DIR",
            order = 2,
            description =
                    "The same objects, with the same file names, under the imaging conditions of B. Default: --set-a.")
    private @Nullable Path targetSetDirectory;

    @Option(names = "--out", paramLabel = "DIR", required = true, order = 3, description = "The output directory.")
    private Path outputDirectory;

    @Option(names = "--overwrite", order = 4, description = "Replace existing output files.")
    private boolean overwrite;

    @Override
    void run(CommandConsole console) {
        Path csvFile = outputDirectory.resolve("matches.csv");
        Path pngFile = outputDirectory.resolve("matches.png");
        if (!overwrite) requireAbsent(csvFile, pngFile);
        for (Path file : List.of(csvFile, pngFile)) {
            if (Stream.of(sourceFile, targetFile).map(Disk::toRealPath).anyMatch(Disk.toRealPath(file)::equals))
                throw new FileException(file, "is an input image; choose another --out");
        }
        Photo sourceImage = ImageFile.read(sourceFile);
        Photo targetImage = ImageFile.read(targetFile);
        PartCorrespondences correspondences = PartCorrespondences.compute(
                sourceImage, targetImage, loadClassConsistency(console), console.createJob());
        Disk.write(csvFile, CorrespondenceWriter.toCsv(correspondences));
        Disk.write(pngFile, CorrespondenceWriter.toPng(correspondences, sourceImage, targetImage));
        console.closeProgressBar();
        console.printMessage("Wrote " + csvFile + " and " + pngFile + ".");
    }

    private ClassConsistency loadClassConsistency(CommandConsole console) {
        record ImagePair(Photo first, Photo second) {}
        Map<String, NamedFile> sourceSet = indexByStem(sourceSetDirectory, console);
        Map<String, NamedFile> targetSet =
                targetSetDirectory == null ? sourceSet : indexByStem(targetSetDirectory, console);
        Map<Boolean, List<String>> namesByPairing = Stream.concat(
                        sourceSet.keySet().stream(), targetSet.keySet().stream())
                .distinct()
                .collect(Collectors.partitioningBy(name -> sourceSet.containsKey(name) && targetSet.containsKey(name)));
        List<String> unpairedNames = namesByPairing.getOrDefault(false, List.of());
        if (!unpairedNames.isEmpty())
            console.printMessage("Skipped " + MessageFormatting.formatCount(unpairedNames.size(), "image")
                    + " present in only one set (" + MessageFormatting.abbreviateList(unpairedNames) + ").");
        List<String> names = namesByPairing.getOrDefault(true, List.of()).stream()
                .limit(ClassConsistency.MAX_OBJECTS)
                .toList();
        List<ImagePair> pairs = new ParallelFileProcessor(console.createJob(), "Reading the image sets")
                .map(
                        names,
                        name -> {
                            Photo first = readAtWorkingSize(sourceSet, name);
                            return new ImagePair(
                                    first, targetSetDirectory == null ? first : readAtWorkingSize(targetSet, name));
                        },
                        console::reportFailure);
        if (pairs.size() < ClassConsistency.MIN_OBJECTS) {
            throw new FileException(
                    sourceSetDirectory,
                    "has " + MessageFormatting.formatCount(pairs.size(), "image")
                            + (targetSetDirectory == null ? "" : " with a matching name in " + targetSetDirectory)
                            + "; matching needs "
                            + ClassConsistency.MIN_OBJECTS + " or more");
        }
        return new ClassConsistency(
                pairs.stream().map(ImagePair::first).toList(),
                pairs.stream().map(ImagePair::second).toList());
    }

    private static Photo readAtWorkingSize(Map<String, NamedFile> images, String name) {
        return ClassConsistency.toWorkingSize(
                ImageFile.read(Objects.requireNonNull(images.get(name)).file()));
    }

    private static Map<String, NamedFile> indexByStem(Path directory, CommandConsole console) {
        DirectoryListing images = DatasetLayout.of(directory).images();
        images.warnings().forEach(console::printMessage);
        return images.files().stream()
                .collect(Collectors.toMap(
                        image -> image.stem().toLowerCase(Locale.ROOT),
                        image -> image,
                        (first, second) -> {
                            throw new FileException(
                                    second.file(), "has the same name as " + first.name() + ", so it cannot be paired");
                        },
                        TreeMap::new));
    }
}
