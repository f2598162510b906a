package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.createMask;
import static org.assertj.core.api.Assertions.assertThat;

import figment.format.TestFiles;
import figment.image.Mask;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the import of CVAT's XML. */
class CvatImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private AnnotationFixture writeShapes(String shapes) {
        return fixture.write(
                "annotations.xml",
                "<annotations><image name='0.png' width='64' height='48'>" + shapes + "</image></annotations>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<polygon label='a' points='10,20;30,20;30,24;10,24'/>",
                "<box label='a' xtl='10' ytl='20' xbr='30' ybr='24'/><tag label='b'/><points label='c' points='1,1'/>",
                "<box label='a' xtl='18' ytl='12' xbr='22' ybr='32' rotation='90'/>",
                "<mask label='a' left='10' top='19' width='20' height='6' rle='20, 80, 20'/>",
                "<box label='a' group_id='1' xtl='0' ytl='0' xbr='40' ybr='40'/><polygon label='a' group_id='1' points='10,20;30,20;30,24;10,24'/>",
                "<box label='background' z_order='1' xtl='30' ytl='0' xbr='64' ybr='48'/><box label='a' xtl='10' ytl='20' xbr='50' ybr='24'/>"
            })
    void readsEachShapeType(String shapes) {
        assertThat(writeShapes(shapes).readMask()).isEqualTo(createBoxMask(10, 20, 30, 24));
    }

    @Test
    void rotatesEllipseClockwise() {
        writeShapes("<ellipse label='a' cx='30' cy='24' rx='15' ry='5' rotation='45'/>");
        assertThat(fixture.readMask())
                .isEqualTo(createMask((x, y) -> Math.pow(x + y - 53, 2) / 450 + Math.pow(y - x + 6, 2) / 50 < 1));
    }

    @Test
    void doesNotLoadExternalEntities() {
        Path included = TestFiles.write(
                fixture.root().resolve("included.part"), "<box label='a' xtl='0' ytl='0' xbr='9' ybr='9'/>");
        fixture.write(
                "annotations.xml",
                "<!DOCTYPE annotations [<!ENTITY shape SYSTEM '" + included.toUri()
                        + "'>]><annotations><image name='0.png' width='64' height='48'>&shape;</image></annotations>");
        assertThat(fixture.readMask()).isEqualTo(Mask.empty(TestFiles.SIZE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <polygon label='a' points='10,20;NaN,20;30,24'/> | 'NaN' where a finite number
            <polygon label='a' points='10,20;20;30,24'/> | where an x,y pair
            <box label='a' xtl='10' ytl='20' xbr='30'/> | 'ybr' is missing
            <mask label='a' left='1' top='1' width='2' height='2' rle='1, 2'/> | 'rle' must
            <polyline label='a' points='1,1;5,5'/> | only points or lines
            """)
    void rejectsInvalidShape(String shape, String message) {
        assertThat(writeShapes(shape).readFailure()).contains("annotations.xml", message);
    }
}
