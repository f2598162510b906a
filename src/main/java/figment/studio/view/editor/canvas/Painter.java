package figment.studio.view.editor.canvas;

import figment.job.Job;

/** Writes every pixel of a raster. It runs on a worker thread, so it must capture only immutable values. */
@FunctionalInterface
public interface Painter {
    void paint(Raster raster, Job job);
}
