package figment.engine.spi;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.IncompatibleModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The method, settings and training example count that every model stores. */
public record ModelMetadata(Method method, Settings settings, int exampleCount) {
    private static final String SETTING_PREFIX = "setting.";

    /** Returns a copy that takes the settings which do not require training from {@code overrides}. */
    public ModelMetadata withSettings(Settings overrides) {
        Settings merged = settings;
        for (Setting<?> setting : method.settings()) {
            if (!setting.requiresTraining())
                merged = merged.withText(setting, Setting.formatValue(overrides.get(setting)));
        }
        return new ModelMetadata(method, merged, exampleCount);
    }

    /**
     * Creates an archive with this metadata. Every setting is stored, so that a later change of defaults does not
     * affect the model.
     */
    public ModelArchive toArchive() {
        ModelArchive archive = new ModelArchive();
        archive.put("method", method.id());
        archive.put("revision", String.valueOf(method.revision()));
        archive.put("examples", exampleCount);
        method.settings()
                .forEach(setting ->
                        archive.put(SETTING_PREFIX + setting.key(), Setting.formatValue(settings.get(setting))));
        return archive;
    }

    /** Reads the metadata, checks the revision, and calls {@code modelLoader} to read the rest of the model. */
    public static Model readModel(ModelArchive archive, Function<ModelMetadata, Model> modelLoader) {
        Map<String, String> settingTexts = new HashMap<>();
        archive.texts().forEach((name, text) -> {
            if (name.startsWith(SETTING_PREFIX)) settingTexts.put(name.substring(SETTING_PREFIX.length()), text);
        });
        try {
            Method method = Method.fromId(archive.getText("method"));
            String revision = archive.texts().getOrDefault("revision", "absent");
            if (IntStream.rangeClosed(method.oldestRevision(), method.revision())
                    .mapToObj(String::valueOf)
                    .noneMatch(revision::equals)) {
                throw new IncompatibleModelException("the revision of " + method.id() + " is " + revision
                        + " in the file, but " + method.revision() + " in this version");
            }
            int exampleCount = archive.getInt("examples", 0, Integer.MAX_VALUE);
            return modelLoader.apply(
                    new ModelMetadata(method, Settings.parse(settingTexts, method.settings()), exampleCount));
        } catch (IllegalArgumentException e) {
            throw new CorruptModelException(String.valueOf(e.getMessage()));
        }
    }
}
