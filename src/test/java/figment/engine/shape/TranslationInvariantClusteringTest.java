package figment.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.shape.TranslationInvariantClustering.Member;
import figment.image.Patch;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TranslationInvariantClusteringTest {
    private static final int SIDE = 15;
    private static final int PATCH_SIDE = 27;

    /** None of these shapes is invariant under a translation, so each has a unique best shift. */
    private static final List<BiPredicate<Integer, Integer>> TRUE_SHAPES =
            List.of((x, y) -> x >= 0 && y >= 0, (x, y) -> x * x + y * y > 20, (x, y) -> y <= -Math.abs(x));

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void recoversShapesAndShiftsFromRandomlyShiftedPatches(int seed) {
        Random random = new Random(seed);
        List<Shift> shifts = new ArrayList<>();
        List<Patch> patches = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            shifts.add(new Shift(random.nextInt(-2, 3), random.nextInt(-2, 3)));
            patches.add(renderShape(TRUE_SHAPES.get(i % 3), shifts.getLast()));
        }

        var clustering = new TranslationInvariantClustering(patches, SIDE, 3);
        clustering.run(30, Job.serial());

        for (int shape = 0; shape < 3; shape++) {
            List<Member> members = clustering.getMembersSortedByError(shape);
            assertThat(members).hasSize(50).extracting(m -> m.patchIndex() % 3).containsOnly(shape);
            List<Shift> corners = members.stream()
                    .map(m -> new Shift(
                            m.left() - shifts.get(m.patchIndex()).x(),
                            m.top() - shifts.get(m.patchIndex()).y()))
                    .distinct()
                    .toList();
            assertThat(corners).hasSize(1);
            Shift corner = corners.getFirst();
            assertThat(clustering.getCenters().get(shape))
                    .isEqualTo(renderShape(TRUE_SHAPES.get(shape), Shift.NONE).crop(corner.x(), corner.y(), SIDE));
        }
    }

    private static Patch renderShape(BiPredicate<Integer, Integer> shape, Shift shift) {
        float[] values = new float[PATCH_SIDE * PATCH_SIDE];
        for (int i = 0; i < values.length; i++) {
            values[i] =
                    shape.test(i % PATCH_SIDE - PATCH_SIDE / 2 - shift.x(), i / PATCH_SIDE - PATCH_SIDE / 2 - shift.y())
                            ? 1
                            : 0;
        }
        return new Patch(PATCH_SIDE, 1, values);
    }
}
