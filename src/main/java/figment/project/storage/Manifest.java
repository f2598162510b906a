package figment.project.storage;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import figment.engine.Method;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.io.Json;
import figment.project.ProjectOptions;
import figment.project.StrokeScope;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code project.json}.
 *
 * @param removedNames images in the sources that the user has removed from the project
 * @param calibration the pixel size of images that have none of their own
 */
public record Manifest(
        ProjectOptions options,
        List<ImageSource> sources,
        Set<String> removedNames,
        Optional<PixelCalibration> calibration,
        Optional<Grouping> grouping) {
    private static final int VERSION = 1;
    private static final long MAX_BYTES = 64L << 20;

    public static Manifest of(ProjectOptions options, Path images) {
        return new Manifest(options, List.of(ImageSource.of(images)), Set.of(), Optional.empty(), Optional.empty());
    }

    public Manifest with(ProjectOptions value) {
        return new Manifest(value, sources, removedNames, calibration, grouping);
    }

    public Manifest with(List<ImageSource> newSources, Set<String> newRemovedNames) {
        return new Manifest(options, List.copyOf(newSources), Set.copyOf(newRemovedNames), calibration, grouping);
    }

    public Manifest with(Optional<PixelCalibration> value) {
        return new Manifest(options, sources, removedNames, value, grouping);
    }

    public Manifest with(Grouping value) {
        return new Manifest(options, sources, removedNames, calibration, Optional.of(value));
    }

    public static Manifest read(ProjectDirectory projectDirectory) {
        record Version(@JsonProperty("version") int version) {}
        Path file = projectDirectory.getManifestFile();
        int version = Json.read(file, Version.class, MAX_BYTES).version();
        if (version > VERSION)
            throw new FileException(file, "was made by a later version of Figment; update to open it");
        if (version < 1) throw new FileException(file, "is not a Figment project: it has no version");
        ManifestJson json = Json.read(file, ManifestJson.class, MAX_BYTES);
        try {
            return json.toManifest(projectDirectory.path());
        } catch (IllegalArgumentException e) {
            throw new FileException(file, "is corrupt: " + e.getMessage(), e);
        }
    }

    void write(ProjectDirectory projectDirectory) {
        List<SourceJson> images = sources.stream()
                .map(source ->
                        new SourceJson(Disk.toRelativePath(projectDirectory.path(), source.path()), source.name()))
                .toList();
        ManifestJson json = new ManifestJson(
                VERSION,
                options.className(),
                options.method() == Method.DEFAULT ? null : options.method().id(),
                options.settings().overrides(),
                images,
                removedNames.isEmpty() ? null : removedNames.stream().sorted().toList(),
                options.selection().equals(PageChannelSelection.UNSPECIFIED) ? null : options.selection(),
                calibration.orElse(null),
                grouping.orElse(null),
                options.strokeScope() == StrokeScope.AUTOMATIC ? null : options.strokeScope());
        Disk.writeDurably(projectDirectory.getManifestFile(), Json.toPrettyContent(json));
    }

    private record SourceJson(
            @JsonProperty("path") @Nullable String path,

            @JsonProperty("name") @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            String name) {}

    private record ManifestJson(
            @JsonProperty("version") int version,
            @JsonProperty("className") @Nullable String className,
            @JsonProperty("method") @Nullable String method,
            @JsonProperty("settings") @Nullable Map<String, String> settings,
            @JsonProperty("images") @Nullable List<SourceJson> images,
            @JsonProperty("removed") @Nullable List<String> removedNames,
            @JsonProperty("slice") @Nullable PageChannelSelection selection,
            @JsonProperty("scale") @Nullable PixelCalibration calibration,
            @JsonProperty("objects") @Nullable Grouping grouping,
            @JsonProperty("strokeScope") @Nullable StrokeScope strokeScope) {

        Manifest toManifest(Path directory) {
            Method selectedMethod = method == null ? Method.DEFAULT : Method.fromId(method);
            ProjectOptions options = new ProjectOptions(
                    Json.requireKey(className, "className"),
                    selectedMethod,
                    validateSettings(selectedMethod),
                    Objects.requireNonNullElse(selection, PageChannelSelection.UNSPECIFIED),
                    Objects.requireNonNullElse(strokeScope, StrokeScope.AUTOMATIC));
            List<ImageSource> sources = Json.requireKey(images, "images").stream()
                    .map(source -> Json.requireKey(source, "images"))
                    .map(source -> new ImageSource(
                            directory
                                    .resolve(Json.requireKey(source.path(), "path"))
                                    .normalize(),
                            Objects.requireNonNullElse(source.name(), "")))
                    .toList();
            List<String> names = removedNames == null ? List.of() : removedNames;
            names.forEach(name -> Json.requireKey(name, "removed"));
            return new Manifest(
                    options,
                    sources,
                    Set.copyOf(names),
                    Optional.ofNullable(calibration),
                    Optional.ofNullable(grouping));
        }

        /** Validates the selected method's settings. Those of other methods are kept, for switching back. */
        private Settings validateSettings(Method selectedMethod) {
            Settings allSettings = new Settings(new TreeMap<>(settings == null ? Map.of() : settings));
            allSettings.overrides().forEach((key, value) -> Json.requireKey(value, key));
            for (Setting<?> setting : selectedMethod.settings()) {
                var _ = allSettings.get(setting);
            }
            return allSettings;
        }
    }
}
