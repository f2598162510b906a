package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.selectLabel;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the import of Label Studio's JSON exports. */
class LabelStudioImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private static final String SIZE = "'original_width': 64, 'original_height': 48";

    private AnnotationFixture writeTask(String... values) {
        List<String> annotations = Stream.of(values)
                .map(value -> "{'result': [{" + SIZE + ", 'value': {" + value + "}}]}")
                .toList();
        return fixture.writeJson(
                "project.json",
                "[{'id': 7, 'data': {'image': '/data/upload/3/0a1b2c3d-0.png'}, 'annotations': " + annotations + "}]");
    }

    private static String formatBits(long value, int bitCount) {
        return Long.toBinaryString(value | 1L << bitCount).substring(1);
    }

    private static String formatRun(int pixelCount, int value) {
        return "111" + formatBits(4L * pixelCount - 1, 16) + formatBits(value, 8);
    }

    /** Encodes rows 2 and 3, followed by one nearly transparent red pixel that is stored without repeats. */
    private static String encodeBrush() {
        String bits = formatBits(4 * 64 * 48, 32) + "00111" + "0010001101111111" + formatRun(128, 0)
                + formatRun(128, 255) + "000011" + formatBits(0xFF000020L, 32) + formatRun(64 * 44 - 1, 0) + "0000000";
        return IntStream.range(0, bits.length() / 8)
                .mapToObj(i -> Integer.parseInt(bits.substring(8 * i, 8 * i + 8), 2))
                .toList()
                .toString();
    }

    @Test
    void readsBrushRleInBothJsonForms() {
        String value = "'format': 'rle', 'brushlabels': ['leaf'], 'rle': " + encodeBrush();
        assertThat(writeTask(value).readMask(selectLabel("leaf"))).isEqualTo(createBoxMask(0, 2, 64, 4));
        fixture.writeJson(
                "project.json",
                "[{'id': 7, 'annotation_id': 1, 'image': '/data/local-files/?d=images/%30.png', 'tag': [{" + SIZE + ", "
                        + value + "}]}]");
        assertThat(fixture.readMask(selectLabel("leaf"))).isEqualTo(createBoxMask(0, 2, 64, 4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'polygonlabels': ['a'], 'points': [[25, 25], [62.5, 25], [62.5, 50], [25, 50]]",
                "'rectanglelabels': ['a'], 'x': 25, 'y': 25, 'width': 37.5, 'height': 25, 'rotation': 0",
                "'rectanglelabels': ['a'], 'x': 62.5, 'y': 25, 'width': 18.75, 'height': 50, 'rotation': 90"
            })
    void readsPercentCoordinates(String value) {
        assertThat(writeTask(value).readMask()).isEqualTo(createBoxMask(16, 12, 40, 24));
    }

    @Test
    void rejectsCompetingAnnotationsAndInvalidNumbers() {
        String value = "'x': 25, 'y': 25, 'width': 10, 'height': 25";
        assertThat(writeTask(value, value).readFailure()).contains("task 7 has 2 annotations");
        assertThat(writeTask(value.replace("10", "null")).readFailure()).contains("task 7", "'width' has null");
        assertThat(writeTask("'rle': [0, 0, 48, 0, 57]").readFailure()).contains("'rle' is truncated");
    }
}
