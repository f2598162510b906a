package figment.studio.view.editor.layer;

import figment.format.Disk;
import figment.format.codec.AnimatedGif;
import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import figment.studio.model.CellOverlay;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.view.editor.canvas.Painter;
import figment.studio.view.editor.canvas.Raster;
import figment.studio.view.editor.canvas.Viewport;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes an animated GIF with one frame per belief propagation iteration: image, mask, overlays and a progress bar. */
public final class IterationGifWriter {
    private static final int LONG_SIDE_PIXELS = 720;
    private static final int PROGRESS_BAR_HEIGHT = 5;
    private static final int FRAME_DELAY_MILLIS = 400;
    private static final int LAST_FRAME_DELAY_MILLIS = 2000;

    private IterationGifWriter() {}

    /** Writes {@code file} and returns it. Must not be called on the JavaFX thread. */
    public static Path writeGif(
            Path file, Photo image, RecordedInference recording, Set<CellOverlay> overlays, Job job) {
        double scale = (double) LONG_SIDE_PIXELS
                / Math.max(image.size().width(), image.size().height());
        Size size = image.size().scale(scale);
        Viewport viewport = new Viewport(image.size(), size.width(), size.height(), 1, scale, 0, 0);
        Disk.write(file, AnimatedGif.of(recording.getIterations().size(), iteration -> {
            job.reportProgress(
                    "Saving the iterations",
                    (double) iteration / recording.getIterations().size());
            IterationSnapshot snapshot = recording.getSnapshot(iteration);
            return new AnimatedGif.Frame(
                    renderFrame(image, snapshot, overlays, viewport, job),
                    snapshot.isLast() ? LAST_FRAME_DELAY_MILLIS : FRAME_DELAY_MILLIS);
        }));
        return file;
    }

    private static BufferedImage renderFrame(
            Photo image, IterationSnapshot snapshot, Set<CellOverlay> overlays, Viewport viewport, Job job) {
        int width = (int) viewport.width();
        int height = (int) viewport.height();
        BufferedImage frame = new BufferedImage(width, height + PROGRESS_BAR_HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = frame.createGraphics();
        for (Painter painter : List.of(
                new ImagePainter(image, 0, 0),
                SegmentationPainters.createContourPainter(
                        snapshot.computeSegmentation(job).mask(), 0.35),
                new IterationPainter(snapshot, overlays, Optional.empty()))) {
            Raster raster = new Raster(viewport, new int[width * height], width);
            painter.paint(raster, job);
            graphics.drawImage(raster.asBufferedImage(), 0, 0, null);
        }
        graphics.fillRect(
                0,
                height,
                width * snapshot.iteration() / Math.max(1, snapshot.recording().getLastIteration()),
                PROGRESS_BAR_HEIGHT);
        graphics.dispose();
        return frame;
    }
}
