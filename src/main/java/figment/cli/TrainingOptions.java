package figment.cli;

import figment.cli.Subcommand.UsageException;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.project.ProjectOptions;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Picocli mixin for the method, random seed and method settings. */
final class TrainingOptions {
    @Option(
            names = "--method",
            paramLabel = "M",
            order = 50,
            completionCandidates = MethodCandidates.class,
            description = "The segmentation method: ${COMPLETION-CANDIDATES}.")
    private @Nullable String method;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 51,
            description = "The random seed. The same seed gives the same model.")
    private @Nullable Integer seed;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 52,
            description = "Override a setting of the method; may be repeated. An unknown key lists the valid keys.")
    private Map<String, String> settings = new LinkedHashMap<>();

    /** Returns {@code options} with {@code --method}, {@code --seed} and {@code --set} applied. */
    ProjectOptions applyTo(ProjectOptions options) {
        try {
            Method selectedMethod = method == null ? options.method() : Method.fromId(method);
            return options.withMethod(selectedMethod).withSettings(mergeSettings(options.settings(), selectedMethod));
        } catch (IllegalArgumentException e) {
            throw new UsageException(e);
        }
    }

    /**
     * Returns {@code model} with the settings applied. Throws {@link UsageException} if a change requires retraining.
     */
    Model applyTo(Model model) {
        ProjectOptions options =
                applyTo(ProjectOptions.DEFAULT.withMethod(model.method()).withSettings(model.settings()));
        if (options.method() != model.method())
            throw new UsageException(
                    "--method must be the model's method, " + model.method().id() + ", not '" + method + "'");
        for (Setting<?> setting : model.method().settings()) {
            if (setting.requiresTraining()
                    && !options.settings().get(setting).equals(model.settings().get(setting))) {
                throw new UsageException(
                        setting.key() + " cannot be changed on a trained model; pass it to 'figment train'");
            }
        }
        return options.settings().equals(model.settings()) ? model : model.withSettings(options.settings());
    }

    private Settings mergeSettings(Settings base, Method selectedMethod) {
        var _ = Settings.parse(settings, selectedMethod.settings());
        Settings result = seed == null ? base : base.with(Method.SEED, seed);
        for (Setting<?> setting : selectedMethod.settings()) {
            String text = settings.get(setting.key());
            if (text != null) result = result.withText(setting, text);
            var _ = result.get(setting); // Validates a value inherited from another method.
        }
        return result;
    }

    /** Method ids, for help and shell completion. */
    static final class MethodCandidates implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Method.values())
                    .map(method -> method.id() + (method == Method.DEFAULT ? " (the default)" : ""))
                    .iterator();
        }
    }
}
