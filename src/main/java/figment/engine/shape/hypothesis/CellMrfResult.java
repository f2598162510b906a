package figment.engine.shape.hypothesis;

import boofcv.struct.image.GrayF32;
import figment.engine.mrf.BeliefPropagation;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.mrf.Beliefs;
import figment.engine.mrf.Mrf;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.ShapeDictionary;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.List;

/**
 * The MRF over a cell grid, with its hypotheses and the beliefs computed by belief propagation. Immutable.
 *
 * <p>Each cell is a node of the {@link #mrf}, and each label is an index into {@link #getHypotheses}.
 */
public final class CellMrfResult {
    private final Photo image;
    private final CellHypotheses candidates;
    private final CellGeometry geometry;
    private final PairwisePotentials pairwisePotentials;
    private final BeliefPropagationConfig config;
    private final Beliefs beliefs;

    /** Builds the MRF and runs belief propagation. {@code image} is at the working resolution. */
    public CellMrfResult(
            Photo image,
            CellHypotheses candidates,
            PairwiseParameters parameters,
            BeliefPropagationConfig config,
            Job job) {
        this.image = image;
        this.candidates = candidates;
        this.config = config;
        geometry = candidates.dictionary().geometry();
        pairwisePotentials = new PairwisePotentials(candidates, parameters);
        beliefs = BeliefPropagation.run(pairwisePotentials.buildMrf(job), config, job);
    }

    public CellGrid grid() {
        return candidates.grid();
    }

    public ShapeDictionary dictionary() {
        return candidates.dictionary();
    }

    public Mrf mrf() {
        return beliefs.mrf();
    }

    /** Returns the configuration that produced {@link #beliefs}. */
    public BeliefPropagationConfig config() {
        return config;
    }

    /** Returns the beliefs after the last iteration. */
    public Beliefs beliefs() {
        return beliefs;
    }

    /**
     * Returns the all-background hypothesis, the all-object hypothesis, then the boundary hypotheses. A cell with
     * confident evidence may have only the first two.
     */
    public List<Hypothesis> getHypotheses(int cell) {
        return candidates.byCell().get(cell);
    }

    /** Returns the cell's pixels at the working resolution. */
    public Patch getObservedPatch(int cell) {
        return PatchExtractor.extract(image, grid().getLeft(cell), grid().getTop(cell), geometry.cellSize());
    }

    /** Returns the cell-sized mask of {@code hypothesis}. */
    public Patch getMask(Hypothesis hypothesis) {
        return geometry.cropCell(hypothesis.shape().mask(), hypothesis.shift());
    }

    /** Returns whether {@link #renderPatch} uses the appearance model that the unary potentials were computed from. */
    public boolean hasAppearanceModel() {
        return candidates.appearance() != null;
    }

    /**
     * Renders the appearance that {@code hypothesis} predicts. Without an appearance model, the object and background
     * regions are filled with their mean colors.
     */
    public Patch renderPatch(int cell, Hypothesis hypothesis) {
        CellHypotheses.AppearanceRenderer appearance = candidates.appearance();
        if (appearance != null) return geometry.removeBorder(appearance.render(cell, hypothesis));
        return TwoColorPatchRenderer.render(getObservedPatch(cell), getMask(hypothesis));
    }

    /** Returns the terms of the log pairwise potential between two adjacent labels, before the coupling factor. */
    public PairwiseTerms getPairwiseTerms(int cell, int label, Direction direction, int neighborLabel) {
        int neighbor = grid().getNeighbor(cell, direction);
        float logPotential = mrf().getLogPairwise(mrf().findLink(cell, neighbor), label, neighborLabel);
        Hypothesis other = getHypotheses(neighbor).get(neighborLabel);
        float adjacency =
                pairwisePotentials.computeLogAdjacency(getHypotheses(cell).get(label), direction, other);
        float contrast = pairwisePotentials.computeLogContrast(cell, label, direction, neighborLabel);
        return new PairwiseTerms(adjacency, logPotential - adjacency - contrast, contrast);
    }

    /** Creates the constraint that clamps {@code cell} to {@code hypothesis}. */
    public PatchConstraint createPin(int cell, Hypothesis hypothesis) {
        return new PatchConstraint(grid().getCellBounds(cell), getMask(hypothesis));
    }

    public boolean isPinned(int cell) {
        return getHypotheses(cell).stream().anyMatch(hypothesis -> hypothesis.logPrior() == Mrf.IMPOSSIBLE);
    }

    /**
     * Returns the object coverage of each working pixel under {@code cellBeliefs} (Shotton 2004, equations 4.30 and
     * 4.34).
     */
    public GrayF32 computeShapeMap(Beliefs cellBeliefs) {
        Size size = image.size();
        GrayF32 map = new GrayF32(size.width(), size.height());
        int side = geometry.cellSize();
        for (int cell = 0; cell < grid().cellCount(); cell++) {
            int cellOffset = map.getIndex(grid().getLeft(cell), grid().getTop(cell));
            List<Hypothesis> cellHypotheses = getHypotheses(cell);
            for (int label = 1; label < cellHypotheses.size(); label++) {
                float weight = cellBeliefs.getEstimateWeight(cell, label);
                if (weight < 1f / 1024) continue;
                Matrix windows =
                        dictionary().getWindows(cellHypotheses.get(label).shape());
                int offset = (label == 1
                                ? 0
                                : geometry.indexOf(cellHypotheses.get(label).shift()))
                        * windows.stride();
                for (int y = 0; y < side; y++) {
                    for (int x = 0; x < side; x++)
                        map.data[cellOffset + y * map.width + x] += weight * windows.values()[offset++];
                }
            }
        }
        return map;
    }

    /** Renders the working-resolution image from the argmax hypothesis of each cell. */
    public Photo renderImage(Beliefs cellBeliefs) {
        Size size = image.size();
        int[] pixels = new int[size.area()];
        for (int cell = 0; cell < grid().cellCount(); cell++) {
            Patch patch = renderPatch(cell, getHypotheses(cell).get(cellBeliefs.getArgmaxLabel(cell)));
            int cellOffset = grid().getTop(cell) * size.width() + grid().getLeft(cell);
            for (int y = 0; y < patch.side(); y++) {
                for (int x = 0; x < patch.side(); x++) pixels[cellOffset + y * size.width() + x] = patch.getRgb(x, y);
            }
        }
        return new Photo(size, pixels);
    }

    /**
     * The terms whose sum is a log pairwise potential.
     *
     * @param adjacency the weighted log co-occurrence probability of the two shapes
     * @param overlap the negative scaled squared difference of the two hypotheses where they overlap
     * @param contrast the negative {@link ContourCosts} along the side that the two cells share; 0 for a trained model
     */
    public record PairwiseTerms(float adjacency, float overlap, float contrast) {}
}
