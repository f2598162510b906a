package figment.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.format.ChildJvm;
import figment.format.NamedFile;
import figment.format.TestFiles;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.PatchConstraint;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process while it saves. {@code -Dkills=200} runs the full test. */
class CrashRecoveryTest {
    private static final int KILL_COUNT = Integer.getInteger("kills", 6);
    private static final int IMAGE_COUNT = 2;

    @Test
    void killedProcessLeavesCompleteEditsAndLosesNoSavedEdit(@TempDir Path root) throws Exception {
        Path directory = root.resolve("project");
        Project.create(directory, TestFiles.writeImages(root.resolve("images"), IMAGE_COUNT), "disc")
                .close();
        Random random = new Random(1);
        for (int kill = 0; kill < KILL_COUNT; kill++) {
            int lastSavedEdit = killAfterRandomDelay(directory, kill * 1000, random);
            try (Project project = Project.open(directory)) {
                assertThat(project.getWarnings()).isEmpty();
                for (NamedFile imageFile : project.images().list()) {
                    ImageAnnotation annotation = project.annotations().read(imageFile);
                    int editIndex = annotation.pins().getFirst().area().x();
                    assertThat(editIndex).isBetween(lastSavedEdit, lastSavedEdit + 1);
                    assertThat(annotation).isEqualTo(createEdit(editIndex));
                }
            }
        }
    }

    /** Returns the index of the last edit that the process reported as saved. */
    private static int killAfterRandomDelay(Path directory, int firstEdit, Random random) throws Exception {
        Process editor = ChildJvm.createProcessBuilder(Editor.class, directory, firstEdit)
                .start();
        try (BufferedReader stdout = editor.inputReader()) {
            int lastSavedEdit = Integer.parseInt(stdout.readLine());
            assertThatThrownBy(() -> Project.open(directory)).hasMessageContaining("is open in another Figment");
            Thread.sleep(Duration.ofNanos(random.nextLong(100_000_000)));
            // Unlike Process.destroyForcibly, the handle's method leaves the output stream readable.
            editor.toHandle().destroyForcibly();
            editor.waitFor();
            return stdout.lines().mapToInt(Integer::parseInt).max().orElse(lastSavedEdit);
        } finally {
            editor.destroyForcibly();
        }
    }

    /** Every layer differs from the previous edit, and some are absent. The pin's x coordinate is the edit index. */
    static ImageAnnotation createEdit(int editIndex) {
        List<PatchConstraint> pins =
                List.of(new PatchConstraint(new BoundingBox(editIndex, 0, 4, 4), new Patch(1, 1, new float[] {1})));
        ImageAnnotation base = ImageAnnotation.blank(TestFiles.SIZE);
        if (editIndex % 3 == 0) base = base.check(TestFiles.createDiscMask(editIndex % 5));
        ImageAnnotation painted =
                base.withEdit(TestFiles.createScribbles(editIndex % 7), pins, TestFiles.createDiscMask(editIndex % 11));
        return editIndex % 3 == 1 ? painted.check(TestFiles.createDiscMask(editIndex % 5)) : painted;
    }

    static final class Editor {
        private Editor() {}

        static void main(String[] arguments) {
            Project project = Project.open(Path.of(arguments[0]));
            for (int editIndex = Integer.parseInt(arguments[1]); !System.out.checkError(); editIndex++) {
                for (NamedFile imageFile : project.images().list())
                    project.annotations().save(imageFile, createEdit(editIndex));
                project.setOptions(project.options().withClassName("disc " + editIndex));
                project.flush();
                System.out.println(editIndex);
            }
        }
    }
}
