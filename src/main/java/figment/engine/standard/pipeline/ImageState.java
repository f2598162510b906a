package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import figment.engine.convnet.LogitPlane;
import figment.engine.features.EdgeFeatures;
import figment.engine.features.OpponentColorImage;
import figment.engine.shape.CellGrid;
import figment.image.Photo;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The results that stages exchange while they are prepared for one image. Mutable, and confined to one thread. */
public final class ImageState {
    private final SharedParameters parameters;
    private final Photo image;
    private final CellGrid grid;
    private final Photo workingImage;
    private final List<PipelineStage> preparedStages = new ArrayList<>();
    private @Nullable CoarsePass fullImagePass;
    private @Nullable RoiPass roiPass;
    private @Nullable LogitPlane networkLogits;

    /** Resizes the full-resolution {@code image} to the working size of {@code grid}. */
    public ImageState(SharedParameters parameters, Photo image, CellGrid grid) {
        this(parameters, image, grid, image.resize(grid.workingSize()));
    }

    private ImageState(SharedParameters parameters, Photo image, CellGrid grid, Photo workingImage) {
        this.parameters = parameters;
        this.image = image;
        this.grid = grid;
        this.workingImage = workingImage;
    }

    /** Prepares the next stage of the pipeline. */
    public PipelineStage.Predictor prepareStage(PipelineStage stage, Job job) {
        PipelineStage.Predictor predictor = stage.prepare(this, job);
        preparedStages.add(stage);
        return predictor;
    }

    /** Runs the stages that precede the calling stage on {@code crop}, which has the working size. */
    public CoarsePass runPrecedingStages(Photo crop, Job job) {
        ImageState cropState = new ImageState(parameters, crop, grid, crop);
        for (PipelineStage stage : preparedStages) cropState.prepareStage(stage, job);
        return cropState.getFullImagePass();
    }

    public SharedParameters getParameters() {
        return parameters;
    }

    /** Returns the image at full resolution. */
    public Photo getImage() {
        return image;
    }

    public CellGrid getGrid() {
        return grid;
    }

    public Photo getWorkingImage() {
        return workingImage;
    }

    public CoarsePass getFullImagePass() {
        if (fullImagePass == null) throw new IllegalStateException("no earlier stage has made a coarse prediction");
        return fullImagePass;
    }

    public void setFullImagePass(CoarsePass pass) {
        fullImagePass = pass;
    }

    /** Returns the last pass on a region of interest, if the model has an ROI stage. */
    public Optional<RoiPass> getRoiPass() {
        return Optional.ofNullable(roiPass);
    }

    public void setRoiPass(RoiPass pass) {
        roiPass = pass;
    }

    public LogitPlane getNetworkLogits() {
        if (networkLogits == null) throw new IllegalStateException("no earlier stage has run a network");
        return networkLogits;
    }

    public void setNetworkLogits(LogitPlane logits) {
        networkLogits = logits;
    }

    /** Returns the best coarse logits without scribbles: those of the full-image pass, merged with any ROI passes. */
    public GrayF32 getCoarseLogits() {
        return roiPass == null ? getFullImagePass().prediction().logits() : roiPass.mergedLogits();
    }

    /** The coarse prediction for an image or a crop, with its colors and edges at the working resolution. */
    public record CoarsePass(OpponentColorImage colors, EdgeFeatures edges, CoarsePrediction prediction) {
        public CoarsePass withLogits(GrayF32 logits) {
            return new CoarsePass(colors, edges, prediction.withLogits(logits));
        }
    }

    /**
     * A coarse pass on a region of interest.
     *
     * @param mergedLogits the coarse logits of the whole image after this pass was blended in
     */
    public record RoiPass(RoiTransform transform, CoarsePass pass, GrayF32 mergedLogits) {}
}
