package figment.studio.view.editor.layer;

import figment.engine.mrf.Mrf;
import figment.engine.shape.CellGrid;
import figment.image.BoundingBox;
import figment.job.Job;
import figment.studio.model.CellOverlay;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.editor.canvas.Painter;
import figment.studio.view.editor.canvas.Raster;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Draws the cell overlays of one belief propagation iteration on top of the raster's existing content.
 *
 * @param recordingBeforeConstraint a baseline run; each cell is shaded by the distance of its belief from the
 *     baseline's at the same iteration
 */
record IterationPainter(
        IterationSnapshot snapshot, Set<CellOverlay> overlays, Optional<RecordedInference> recordingBeforeConstraint)
        implements Painter {
    private static final int CELLS_PER_ARROW = 4;
    private static final int MAX_ARROW_COUNT = 150;
    private static final double MIN_MESSAGE_INFLUENCE = 0.02;
    private static final Color CHANGED_CELL_COLOR = new Color(0xFFE14D);
    private static final Color HALO_COLOR = new Color(0, 0, 0, 170);

    @Override
    public void paint(Raster raster, Job job) {
        Graphics2D graphics = raster.asBufferedImage().createGraphics();
        if (overlays.contains(CellOverlay.SHAPES)) drawShapes(graphics, raster, job);
        if (overlays.contains(CellOverlay.ENTROPY)) drawEntropy(graphics, raster);
        recordingBeforeConstraint
                .filter(baseline -> baseline.cells().grid().equals(getGrid()))
                .ifPresent(baseline -> fillCells(
                        graphics,
                        raster,
                        cell -> toAwtColor(
                                0x2EE6A6,
                                0.7
                                        * Math.sqrt(snapshot.computeBeliefDistance(
                                                cell, baseline.getSnapshot(snapshot.iteration()))))));
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        if (overlays.contains(CellOverlay.CHANGES)) {
            for (int cell : snapshot.getChangedCells())
                drawWithHalo(graphics, getCellBounds(raster, cell), CHANGED_CELL_COLOR, 3, raster);
        }
        if (overlays.contains(CellOverlay.MESSAGES)) drawMessages(graphics, raster, job);
        graphics.dispose();
    }

    private CellGrid getGrid() {
        return snapshot.cells().grid();
    }

    private void drawShapes(Graphics2D graphics, Raster raster, Job job) {
        int side = getGrid().cellSize();
        BufferedImage cellImage = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        for (int cell = 0; cell < getGrid().cellCount(); cell++) {
            job.checkpoint();
            Rectangle2D area = getCellBounds(raster, cell);
            if (!area.intersects(0, 0, raster.width(), raster.height())) continue;
            float[] mask =
                    snapshot.cells().getMask(snapshot.getArgmaxHypothesis(cell)).values();
            for (int i = 0; i < mask.length; i++) {
                cellImage.setRGB(i % side, i / side, 0xC8000000 | OverlayColors.getShapeColor(mask[i]));
            }
            int gap = area.getWidth() > 6 ? 1 : 0;
            graphics.drawImage(
                    cellImage,
                    (int) area.getX(),
                    (int) area.getY(),
                    (int) area.getWidth() - gap,
                    (int) area.getHeight() - gap,
                    null);
        }
    }

    private void drawEntropy(Graphics2D graphics, Raster raster) {
        int maxLabelCount = IntStream.range(0, getGrid().cellCount())
                .map(snapshot.cells().mrf()::getLabelCount)
                .max()
                .orElseThrow();
        double maxEntropyBits = Math.log(Math.max(2, maxLabelCount)) / Math.log(2);
        fillCells(graphics, raster, cell -> {
            double fraction = Math.clamp(snapshot.beliefs().computeEntropy(cell) / maxEntropyBits, 0, 1);
            return toAwtColor(
                    OverlayColors.interpolateRamp(fraction, SegmentationPainters.ENTROPY_RAMP),
                    0.5 + 0.4 * Math.sqrt(fraction));
        });
    }

    private void fillCells(Graphics2D graphics, Raster raster, IntFunction<Color> color) {
        for (int cell = 0; cell < getGrid().cellCount(); cell++) {
            graphics.setColor(color.apply(cell));
            graphics.fill(getCellBounds(raster, cell));
        }
    }

    private void drawMessages(Graphics2D graphics, Raster raster, Job job) {
        Mrf mrf = snapshot.cells().mrf();
        double[] influence = new double[mrf.linkCount()];
        job.forRanges(influence.length, 1024, (from, to) -> {
            for (int link = from; link < to; link++) influence[link] = snapshot.computeMessageInfluence(link);
        });
        IntStream.range(0, influence.length)
                .filter(link -> influence[link] > MIN_MESSAGE_INFLUENCE)
                .boxed()
                .sorted(Comparator.comparingDouble(link -> -influence[link]))
                .limit(Math.min(MAX_ARROW_COUNT, getGrid().cellCount() / CELLS_PER_ARROW))
                .forEach(link -> drawWithHalo(
                        graphics,
                        createArrow(
                                getCellBounds(raster, mrf.getSource(link)), getCellBounds(raster, mrf.getTarget(link))),
                        Color.WHITE,
                        0.8 + 1.8 * influence[link],
                        raster));
    }

    /** Offsets the arrow to the right of its axis, so that the two directions of a link do not overlap. */
    private static Path2D createArrow(Rectangle2D from, Rectangle2D to) {
        double dx = to.getCenterX() - from.getCenterX();
        double dy = to.getCenterY() - from.getCenterY();
        Path2D arrow = new Path2D.Double();
        arrow.moveTo(0.2, 0.1);
        arrow.lineTo(0.8, 0.1);
        arrow.moveTo(0.64, 0);
        arrow.lineTo(0.8, 0.1);
        arrow.lineTo(0.64, 0.2);
        arrow.transform(new AffineTransform(dx, dy, -dy, dx, from.getCenterX(), from.getCenterY()));
        return arrow;
    }

    private static void drawWithHalo(
            Graphics2D graphics, java.awt.Shape shape, Color color, double width, Raster raster) {
        for (boolean halo : new boolean[] {true, false}) {
            float strokeWidth =
                    (float) ((halo ? width + 2 : width) * raster.viewport().renderScale());
            graphics.setStroke(new BasicStroke(strokeWidth, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            graphics.setColor(halo ? HALO_COLOR : color);
            graphics.draw(shape);
        }
    }

    private Rectangle2D getCellBounds(Raster raster, int cell) {
        BoundingBox area = raster.toRasterBounds(getGrid().getCellBounds(cell));
        return new Rectangle2D.Double(area.x(), area.y(), area.width(), area.height());
    }

    private static Color toAwtColor(int rgb, double opacity) {
        return new Color((int) (255 * Math.min(1, opacity)) << 24 | rgb, true);
    }
}
