package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.selectLabel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.AmbiguousInputException;
import figment.format.TestFiles;
import figment.image.Mask;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the import of YOLO text labels. */
class YoloImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private static final String RECTANGLE = " 0.25 0.25 0.75 0.25 0.75 0.5 0.25 0.5\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ../data.yaml | names: [crop, "weed: tall"]
            ../data.yaml | names:~  1: "weed: tall"  # comment~  0: crop
            ../plants.yml | names:~- crop~- "weed: tall"
            classes.txt | crop~weed: tall
            """)
    void selectsClassByListedName(String namesFile, String names) {
        fixture.write("0.txt", "\uFEFF1" + RECTANGLE.replace("\n", "\r\n") + "\n0\t0 0 1 0 1 1 0 1")
                .write(namesFile, names.replace('~', '\n'));
        assertThat(fixture.readMask(selectLabel("weed: tall"))).isEqualTo(createBoxMask(16, 12, 48, 24));
        assertThat(fixture.readMask(selectLabel("crop"))).isEqualTo(Mask.full(TestFiles.SIZE));
        assertThatThrownBy(fixture::readMask).isInstanceOf(AmbiguousInputException.class);
    }

    @Test
    void selectsClassByIndexWithoutNames() {
        fixture.write("0.txt", "3" + RECTANGLE + "0 0 0 0.1 0 0.1 0.1");
        assertThat(fixture.readMask(selectLabel("3"))).isEqualTo(createBoxMask(16, 12, 48, 24));
    }

    @Test
    void readsEmptyFileAsImageWithNoObject() {
        assertThat(fixture.write("0.txt", "").readMask()).isEqualTo(Mask.empty(TestFiles.SIZE));
    }

    @Test
    void rejectsEmptyFileOfDetectionDataset() {
        fixture.write("0.txt", "").write("1.txt", "0 0.5 0.5 0.2 0.2");
        assertThat(fixture.readFailure()).contains("YOLO detection boxes");
    }

    @Test
    void rejectsKeypointsThatLookLikePolygon() {
        fixture.write("0.txt", "0" + RECTANGLE).write("../data.yaml", "kpt_shape: [2, 2]\nnames: [person]");
        assertThat(fixture.readFailure()).contains("YOLO pose keypoints");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0.5 0.5 0.2 0.2 | YOLO detection boxes
            0 0.5 0.5 0.2 0.2 0.5 0.5 2 0.4 0.4 1 | YOLO pose keypoints
            0 0.1 0.1 0.5 nan 0.5 0.5 | has 'nan' where a finite number
            0 0.1 0.1 0.5 0.1 0.5 0.5 0.1 | has 7 values
            0 10 10 50 10 50 40 | fractions of the image size
            0 0,1 0,1 0,5 0,1 0,5 0,5 | use a decimal point
            1 0.1 0.1 0.5 0.1 0.5 0.5 | index 1, which data.yaml does not name
            """)
    void rejectsRowThatIsNoPolygon(String row, String message) {
        fixture.write("../data.yaml", "names: [leaf]").write("0.txt", "0" + RECTANGLE + row);
        assertThat(fixture.readFailure()).contains("0.txt", "line 2", message).doesNotContain("corrupt");
    }
}
