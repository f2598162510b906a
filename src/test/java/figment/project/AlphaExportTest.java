package figment.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.Png;
import figment.format.TestFiles;
import figment.format.export.ExportFormat;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.workflow.ExportRunner;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Alpha export of stored masks, on a disc with a blurred boundary and a spot in the background color. */
class AlphaExportTest {
    private static final Size SIZE = new Size(200, 150);
    private static final Plane TRUE_ALPHA = TestFiles.createPlane(SIZE, (x, y) ->
            (int) Math.clamp(128 + 128 * (40 - Math.hypot(x - 100, y - 75)), 0, 255));
    private static final Mask DISC = Mask.where(TRUE_ALPHA);
    private static final ImageAnnotation BLANK = ImageAnnotation.blank(SIZE);

    @TempDir
    Path root;

    private Plane exportAlpha(ImageAnnotation annotation, ExportScope scope) {
        int[] pixels = new int[SIZE.area()];
        Arrays.setAll(pixels, i -> {
            int x = i % SIZE.width();
            int y = i / SIZE.width();
            return 0xFF00FF00 + (Math.hypot(x - 120, y - 75) < 10 ? 0 : TRUE_ALPHA.get(x, y)) * (0x10000 - 0x100);
        });
        Path image = root.resolve("disc.png");
        Disk.write(image, Png.rgb(new Photo(SIZE, pixels)));
        try (Project project = Project.open(image)) {
            project.annotations().save(project.images().list().getFirst(), annotation);
            ExportRunner export =
                    new ExportRunner(ExportFormat.ALPHA, root.resolve("out"), ExportRunner.OverwritePolicy.REPLACE);
            assertThat(export.run(project.exports().createBatch(scope, Job.serial()), Job.serial())
                            .failures())
                    .isEmpty();
        }
        Photo written = ImageFile.read(root.resolve("out/disc.png"));
        return TestFiles.createPlane(SIZE, (x, y) -> written.getRgb(x, y) & 0xFF);
    }

    private static void assertCloseToTrueAlpha(Plane alpha) {
        for (int y = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++)
                assertThat(alpha.get(x, y)).as("at %d, %d", x, y).isCloseTo(TRUE_ALPHA.get(x, y), within(40));
        }
    }

    @Test
    void acceptedAndDraftMasksRecoverTrueAlpha() {
        assertCloseToTrueAlpha(exportAlpha(BLANK.check(DISC), ExportScope.ACCEPTED));
        assertCloseToTrueAlpha(exportAlpha(BLANK.withEdit(BLANK.strokes(), List.of(), DISC), ExportScope.ALL));
    }

    @Test
    void strokeOnBoundaryStaysOpaque() {
        Trimap click = BLANK.strokes().painted(Capsule.disc(60, 75, 3), Label.OBJECT);
        Mask displayedMask = Mask.where(click.overlayOn(DISC));
        assertThat(exportAlpha(BLANK.withEdit(click, List.of(), displayedMask), ExportScope.ALL)
                        .get(58, 75))
                .isEqualTo(255);
    }

    @Test
    void strokesAfterAcceptanceDoNotAffectAlpha() {
        Trimap laterStrokes = BLANK.strokes()
                .painted(Capsule.disc(90, 75, 5), Label.BACKGROUND)
                .painted(Capsule.disc(9, 9, 5), Label.OBJECT);
        assertCloseToTrueAlpha(exportAlpha(
                BLANK.check(DISC).withEdit(laterStrokes, List.of(), Mask.where(laterStrokes.overlayOn(DISC))),
                ExportScope.ACCEPTED));
    }

    @Test
    void boxAndClickLeaveInteriorOpaque() {
        Trimap boxed = BLANK.strokes()
                .painted(SpanRegion.of(SIZE.bounds()), Label.OUTSIDE)
                .painted(SpanRegion.of(new BoundingBox(50, 25, 100, 100)), Label.UNKNOWN)
                .painted(Capsule.disc(90, 75, 5), Label.OBJECT);
        assertCloseToTrueAlpha(exportAlpha(BLANK.withStrokes(boxed).check(DISC), ExportScope.ACCEPTED));
    }
}
