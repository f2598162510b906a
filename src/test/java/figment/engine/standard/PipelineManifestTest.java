package figment.engine.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.engine.Method;
import figment.engine.serialization.IncompatibleModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Settings;
import figment.engine.standard.pipeline.PipelineStage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineManifestTest {
    private static final List<PipelineStage.Factory> STAGES = StandardPipeline.TREE_STAGES;

    private static ModelArchive writeManifest() {
        ModelArchive archive = new ModelArchive();
        PipelineManifest.write(archive, STAGES);
        return archive;
    }

    @Test
    void acceptsOwnManifestAndArchiveWithoutManifest() {
        assertThatCode(() -> PipelineManifest.validate(writeManifest(), STAGES)).doesNotThrowAnyException();
        assertThatCode(() -> PipelineManifest.validate(new ModelArchive(), STAGES))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pipeline.stages | roi | encoder | stage 5 of the pipeline is 'encoder' in the file, but 'roi'
            pipeline.stages | mrf boundary | mrf | stage 11 of the pipeline is absent in the file, but 'boundary'
            pipeline.channels.fine | color.lightness color.red-green | color.red-green color.lightness \
            | channel 1 of stage 'fine' is 'color.red-green' in the file, but 'color.lightness'
            pipeline.channels.fine | coverage.blur2 | coverage.blur2 depth \
            | channel 24 of stage 'fine' is 'depth' in the file, but absent
            """)
    void namesFirstMismatch(String key, String original, String replacement, String expectedMessage) {
        ModelArchive archive = writeManifest();
        archive.put(key, archive.getText(key).replace(original, replacement));

        assertThatThrownBy(() -> PipelineManifest.validate(archive, STAGES))
                .isInstanceOf(IncompatibleModelException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void loadingValidatesManifest() {
        ModelArchive archive = Method.STANDARD.untrained(Settings.DEFAULT).save();
        assertThat(Method.load(archive).save().texts()).isEqualTo(archive.texts());
        archive.put("pipeline.stages", "scribbles-only color-boundary");

        assertThatThrownBy(() -> Method.load(archive)).hasMessageContaining("but 'shape-mrf'");
    }

    /** A revision 6 file without a manifest is assumed to have the current stages and channels. */
    @Test
    void stagesAndChannelsAreThoseOfRevision6() {
        String manifest = writeManifest().texts().toString();
        CRC32 checksum = new CRC32();
        checksum.update(manifest.getBytes(StandardCharsets.UTF_8));

        assertThat(checksum.getValue())
                .as(
                        "checksum of %s; before changing it, make PipelineManifest handle files without a manifest",
                        manifest)
                .isEqualTo(0x20EFBD62L);
    }
}
