package figment.format.annotation;

import static figment.format.annotation.AnnotationFixture.createBoxMask;
import static figment.format.annotation.AnnotationFixture.createMask;
import static figment.format.annotation.AnnotationFixture.selectLabel;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.AmbiguousInputException;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.TestFiles;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the import of GeoJSON. */
class GeoJsonImportTest {
    private AnnotationFixture fixture;

    @BeforeEach
    void createFixture(@TempDir Path root) {
        fixture = new AnnotationFixture(root);
    }

    private static final String BOX = "{'type': 'Polygon', 'coordinates': [[[2,3],[12,3],[12,9],[2,9],[2,3]]]}";
    private static final String FRAME = "{'type': 'Polygon', 'coordinates': [[[0,0],[64,0],[64,48],[0,48],[0,0]]]}";

    private static String formatFeature(String geometry, String properties) {
        return "{'type': 'Feature', 'geometry': " + geometry + ", 'properties': {" + properties + "}}";
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'type': 'FeatureCollection', 'features': [%s]}", "[%s]", "%s"})
    void readsEachRootFormWithHolesAndParts(String root) {
        String geometry = "{'type': 'MultiPolygon', 'coordinates': [[[[2,3],[12,3],[12,9],[2,9],[2,3]],"
                + " [[4,5],[6,5],[6,6],[4,6],[4,5]]], [[[20,0,7],[21,0,7],[21,48,7],[20,48,7]]]]}";
        fixture.writeJson(
                "0.json",
                root.formatted(formatFeature(geometry, "'classification': {'names': ['Tumor', 'Positive']}")));
        assertThat(fixture.readMask())
                .isEqualTo(createMask(
                        (x, y) -> x == 20 || (x >= 2 && x < 12 && y >= 3 && y < 9 && !(y == 5 && x / 2 == 2))));
        assertThat(fixture.read(Reading.UNDECIDED).className()).contains("Tumor: Positive");
    }

    @Test
    void keepsUnclassifiedCellsApartFromParentAnnotation() {
        fixture.writeJson(
                "0.geojson",
                "[" + formatFeature(FRAME, "'objectType': 'annotation'") + ","
                        + formatFeature(BOX, "'objectType': 'cell'") + "]");
        assertThatThrownBy(fixture::readMask).isInstanceOf(AmbiguousInputException.class);
        assertThat(fixture.readMask(selectLabel("unclassified cell"))).isEqualTo(createBoxMask(2, 3, 12, 9));
    }

    @Test
    void keepsClassesInstancesAndIgnoreLabel() {
        fixture.writeJson(
                "0.geojson",
                "[" + formatFeature(FRAME, "'classification': {'name': 'Stroma'}") + ","
                        + formatFeature(BOX, "'classification': {'name': 'Tumor'}") + ","
                        + formatFeature(BOX.replace("12", "4"), "'classification': {'name': 'Ignore*'}") + "]");
        Path file = fixture.root().resolve("labels/0.geojson");
        InstanceRaster raster = AnnotationFormat.GEOJSON
                .read(
                        List.of(NamedFile.of(file)),
                        Set.of(),
                        new ImportDiagnostics(selectLabel("Tumor"), file),
                        Job.serial())
                .getFirst()
                .rasterize(TestFiles.SIZE);
        assertThat(raster.getClassName(raster.getInstanceId(0))).isEqualTo("Stroma");
        assertThat(raster.getClassName(raster.getInstanceId(3 * 64 + 4))).isEqualTo("Tumor");
        assertThat(raster.getInstanceId(3 * 64 + 3)).isEqualTo(InstanceRaster.IGNORE_ID);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type': 'Point', 'coordinates': [3, 4]} | only points or lines
            {'type': 'Polygon', 'coordinates': [[[2,3],[12,null],[12,9]]]} | null where a finite number
            {'type': 'Polygon', 'coordinates': [[[2,3],[12],[12,9]]]} | [12] where an [x, y] pair
            {'type': 'Polygon'} | 'coordinates' is missing
            {'type': 'Polygon', 'coordinates': [[[200,3],[210,3],[210,9]]]} | is outside the
            {'type': 'Polygon', 'coordinates': [[[8.01,47.01],[8.02,47.01],[8.02,47.02]]]} | cover no pixel
            """)
    void rejectsGeometryThatWouldGiveWrongMask(String geometry, String message) {
        assertThat(fixture.writeJson("0.geojson", formatFeature(geometry, "")).readFailure())
                .contains("0.geojson", message);
    }
}
