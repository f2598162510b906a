package figment.dev.sample;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import java.awt.Color;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SceneTest {
    private static final Size SMALL = new Size(160, 120);

    @Test
    void sameSeedRendersSameImage() {
        Rendering drawing = Scene.createRandom(1).draw(SMALL);

        assertThat(Scene.createRandom(1).draw(SMALL)).isEqualTo(drawing);
        assertThat(Scene.createRandom(2).draw(SMALL).mask()).isNotEqualTo(drawing.mask());
    }

    @Test
    void maskIsIndependentOfLightAndScenery() {
        Scene scene = Scene.createRandom(3);
        Rendering drawing = scene.draw(SMALL);

        for (Scene changed : List.of(scene.with(new Light(-1, 0.3, 1, 1)), scene.with(new Scenery(0)))) {
            Rendering other = changed.draw(SMALL);
            assertThat(other.mask()).isEqualTo(drawing.mask());
            assertThat(other.image()).isNotEqualTo(drawing.image());
        }
    }

    @Test
    void maskCoversPixelsThatDependOnCoatColor() {
        Scene scene = Scene.createRandom(4);
        Photo dark = scene.with(createUniformCoat(Color.BLACK)).draw(SMALL).image();
        Rendering pale = scene.with(createUniformCoat(Color.WHITE)).draw(SMALL);

        int changedInside = 0;
        for (int y = 1; y < SMALL.height() - 1; y++) {
            for (int x = 1; x < SMALL.width() - 1; x++) {
                int change = (pale.image().getRgb(x, y) >> 8 & 0xFF) - (dark.getRgb(x, y) >> 8 & 0xFF);
                if (change > 20 && pale.mask().isObject(x, y)) changedInside++;
                if (!isNearMask(pale.mask(), x, y)) assertThat(change).isLessThan(128);
            }
        }
        // Hooves and markings are the same under both coats.
        assertThat(changedInside).isGreaterThan((int) (0.9 * pale.mask().area()));
    }

    private static Coat createUniformCoat(Color color) {
        return new Coat(Coat.Kind.BAY, color, color, color, 0);
    }

    private static boolean isNearMask(Mask mask, int x, int y) {
        return mask.isObject(x - 1, y) || mask.isObject(x + 1, y) || mask.isObject(x, y - 1) || mask.isObject(x, y + 1);
    }

    @Test
    void everyHorseFitsInsideImage() {
        SplittableRandom random = new SplittableRandom(5);
        for (int i = 0; i < 300; i++) {
            Proportions proportions = Proportions.createRandom(random);
            Pose pose = Pose.createRandom(random);
            Body body = Body.of(proportions, pose);
            HairGenerator hair =
                    new HairGenerator(body, proportions, Coat.createRandom(random), pose, Light.createRandom(random));
            List<Shape> shapes = new ArrayList<>();
            body.listNearSideParts().forEach(part -> shapes.add(part.createContour()));
            body.farLegs().forEach(part -> shapes.add(part.createContour()));
            hair.createTail().forEach(lock -> shapes.add(lock.shape()));

            assertThat(shapes.stream().map(Shape::getBounds2D))
                    .as("%s, %s", proportions, pose)
                    .allMatch(Placement.BODY_BOUNDS::contains);
        }
    }

    @Test
    void rendersAnyAspectRatio() {
        for (Size size : List.of(new Size(1, 1), new Size(40, 300), new Size(700, 30))) {
            Rendering drawing = Scene.createRandom(6).draw(size);

            assertThat(drawing.image().size()).isEqualTo(size);
            assertThat(drawing.mask().size()).isEqualTo(size);
        }
    }
}
