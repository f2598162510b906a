package figment.engine.standard;

import figment.engine.serialization.IncompatibleModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.PipelineStage;
import java.util.List;

/**
 * The description of a pipeline in a model file: the text entry {@code pipeline.stages} lists the stage ids, and {@code
 * pipeline.channels.ID} lists the channel names of each stage that has any. Names are separated by spaces.
 */
final class PipelineManifest {
    private static final String STAGES_KEY = "pipeline.stages";
    private static final String CHANNELS_KEY_PREFIX = "pipeline.channels.";

    private PipelineManifest() {}

    static void write(ModelArchive archive, List<PipelineStage.Factory> stages) {
        archive.put(STAGES_KEY, String.join(" ", listIds(stages)));
        for (PipelineStage.Factory stage : stages) {
            List<String> names = stage.getChannelNames();
            if (!names.isEmpty()) archive.put(CHANNELS_KEY_PREFIX + stage.id(), String.join(" ", names));
        }
    }

    /**
     * Checks that the archive lists exactly {@code stages} and their channels. The manifest is optional in revision 6: a
     * file without it has that revision's stages and channels, which are the current ones.
     *
     * @throws IncompatibleModelException naming the first stage or channel that differs
     */
    static void validate(ModelArchive archive, List<PipelineStage.Factory> stages) {
        if (!archive.texts().containsKey(STAGES_KEY)) return;
        requireEqual("stage", "the pipeline", readNames(archive, STAGES_KEY), listIds(stages));
        for (PipelineStage.Factory stage : stages) {
            List<String> storedNames = readNames(archive, CHANNELS_KEY_PREFIX + stage.id());
            requireEqual("channel", "stage '" + stage.id() + "'", storedNames, stage.getChannelNames());
        }
    }

    static boolean contains(ModelArchive archive, PipelineStage.Factory stage) {
        return readNames(archive, STAGES_KEY).contains(stage.id());
    }

    private static List<String> listIds(List<PipelineStage.Factory> stages) {
        return stages.stream().map(PipelineStage.Factory::id).toList();
    }

    private static List<String> readNames(ModelArchive archive, String key) {
        String text = archive.texts().getOrDefault(key, "");
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    /** Positions in the message count from 1, as do the channel indices of a tree. */
    private static void requireEqual(String itemType, String owner, List<String> stored, List<String> expected) {
        if (stored.equals(expected)) return;
        int index = 0;
        while (index < stored.size()
                && index < expected.size()
                && stored.get(index).equals(expected.get(index))) index++;
        throw new IncompatibleModelException("%s %d of %s is %s in the file, but %s in this version"
                .formatted(itemType, index + 1, owner, describeItem(stored, index), describeItem(expected, index)));
    }

    private static String describeItem(List<String> names, int index) {
        return index < names.size() ? "'" + names.get(index) + "'" : "absent";
    }
}
