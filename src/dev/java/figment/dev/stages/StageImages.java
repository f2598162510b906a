package figment.dev.stages;

import figment.engine.Diagnostics;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Segmenter;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.Png;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.ResizedPlane;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import figment.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Writes each stage's output for a held-out synthetic horse as a PNG: {@code StageImages SAMPLE OUT}. */
public final class StageImages {
    private static final int IMAGE_AREA = 240 * 180;
    private static final int EXAMPLE_COUNT = 8;

    private StageImages() {}

    public static void main(String... arguments) {
        Job job = Job.parallel();
        List<Example> examples = List.copyOf(Project.read(Path.of(arguments[0])).examples());
        Example testExample = examples.getLast();
        Photo image = testExample.image();
        Segmenter segmenter = Method.STANDARD
                .learn(examples.subList(0, EXAMPLE_COUNT), Settings.DEFAULT, job)
                .prepare(image, job);
        Trimap blank = Trimap.blank(image.size());
        Mask firstMask = segmenter.segment(blank, List.of(), job).mask();
        Trimap clicked = SimulatedClick.findCorrection(firstMask, testExample.mask(), blank)
                .orElseThrow()
                .addTo(blank);

        Path outputDirectory = Path.of(arguments[1]);
        Size size = image.size().withArea(IMAGE_AREA);
        Disk.write(outputDirectory.resolve("image.png"), Png.rgb(image.resize(size)));
        for (Diagnostics.StageOutput stage :
                segmenter.segment(clicked, List.of(), job).diagnostics().listStageOutputs()) {
            String name = stage.name().toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
            Disk.write(
                    outputDirectory.resolve(name + ".png"),
                    Png.grey(ResizedPlane.resizeBilinear(stage.probability(), size)));
        }
    }
}
