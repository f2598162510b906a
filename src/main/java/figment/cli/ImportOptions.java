package figment.cli;

import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MessageFormatting;
import figment.project.ProjectOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * Picocli mixin for the options that resolve ambiguous input, one for each {@link ImportOption}.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ImportOptions {
    private static final String POSITIVE_INTEGER_PATTERN = "[1-9]\\d{0,8}";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    private Reading reading = Reading.UNDECIDED;

    Reading getReading() {
        return reading;
    }

    /**
     * Opens the trimaps for {@code images} and reports how many are missing. A null {@code directory} gives no trimaps.
     */
    TrimapDirectory openTrimaps(@Nullable Path directory, List<NamedFile> images, CommandConsole console) {
        if (directory == null) return TrimapDirectory.NONE;
        TrimapDirectory trimaps = TrimapDirectory.open(directory, images, reading);
        long missingCount =
                images.stream().filter(image -> !trimaps.hasTrimap(image)).count();
        if (missingCount > 0) {
            console.printMessage("Found no trimap for " + MessageFormatting.formatCount(missingCount, "image") + ".");
            trimaps.getUnpairedFiles().forEach(console::reportSkipped);
        }
        return trimaps;
    }

    /** Returns {@code options} with {@code --page} and {@code --channel} applied. */
    ProjectOptions applyTo(ProjectOptions options) {
        return options.withSelection(options.selection().withOverrides(reading));
    }

    static String getOptionName(ImportOption option) {
        return option == ImportOption.CONVENTION
                ? "--trimap-values"
                : "--" + option.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Option(
            names = "--label",
            paramLabel = "NAME",
            order = 100,
            description = "The class name. For multi-class masks: a class name, index or #rrggbb color, or 'all'.")
    void setLabel(String name) {
        reading = reading.with(ImportOption.LABEL, name);
    }

    @Option(
            names = "--object",
            paramLabel = "white|black",
            order = 101,
            description = "The foreground color of the masks, as displayed.")
    void setObjectColor(String color) {
        setValidatedOption(ImportOption.OBJECT, color, "white|black", "white or black");
    }

    @Option(
            names = "--mask-values",
            paramLabel = "KIND",
            order = 101,
            description =
                    "The meaning of the mask values: classes, instances or coverage (anti-aliased or probability).")
    void setMaskValues(String kind) {
        setValidatedOption(
                ImportOption.MASK_VALUES, kind, "classes|instances|coverage", "classes, instances or coverage");
    }

    @Option(
            names = "--mask-orientation",
            paramLabel = "KIND",
            order = 101,
            description = "How the masks of EXIF-rotated images were drawn: upright, or on the stored pixels (stored).")
    void setMaskOrientation(String frame) {
        setValidatedOption(ImportOption.MASK_ORIENTATION, frame, "upright|stored", "upright or stored");
    }

    @Option(
            names = "--trimap-values",
            paramLabel = "KIND",
            order = 102,
            description = "The trimap value convention: matting, opencv, pet or voc.")
    void setTrimapConvention(String name) {
        setValidatedOption(ImportOption.CONVENTION, name, "matting|opencv|pet|voc", "matting, opencv, pet or voc");
    }

    @Option(
            names = "--page",
            paramLabel = "N",
            order = 103,
            description = "The page of multi-page files, starting at 1.")
    void setPage(String number) {
        setValidatedOption(ImportOption.PAGE, number, POSITIVE_INTEGER_PATTERN, "a positive integer");
    }

    @Option(
            names = "--channel",
            paramLabel = "N|rgb|all",
            order = 104,
            description = "The TIFF channel, starting at 1; rgb for the first three as color; or all.")
    void setChannel(String number) {
        setValidatedOption(
                ImportOption.CHANNEL, number, POSITIVE_INTEGER_PATTERN + "|rgb|all", "a positive integer, rgb or all");
    }

    private void setValidatedOption(ImportOption option, String text, String pattern, String allowedValues) {
        String value = text.toLowerCase(Locale.ROOT);
        if (!value.matches(pattern))
            throw new ParameterException(
                    spec.commandLine(), getOptionName(option) + " must be " + allowedValues + ", not '" + text + "'");
        reading = reading.with(option, value);
    }
}
