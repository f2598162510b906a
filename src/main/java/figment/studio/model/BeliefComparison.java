package figment.studio.model;

import figment.engine.mrf.Mrf;
import figment.engine.shape.Direction;
import java.util.OptionalDouble;

/**
 * Decomposes the log ratio of two beliefs of a cell, argmax hypothesis over alternative, into the unary term and one
 * term per incoming message. Terms are in nats, and positive where they favor the argmax hypothesis.
 */
public record BeliefComparison(IterationSnapshot snapshot, int cell, int alternativeLabel) {
    /**
     * Compares the argmax with {@code selectedLabel}, or with the second-best label if that is out of range or the
     * argmax.
     */
    public static BeliefComparison of(IterationSnapshot snapshot, int cell, int selectedLabel) {
        int argmaxLabel = snapshot.beliefs().getArgmaxLabel(cell);
        int labelCount = snapshot.cells().getHypotheses(cell).size();
        if (selectedLabel >= 0 && selectedLabel < labelCount && selectedLabel != argmaxLabel)
            return new BeliefComparison(snapshot, cell, selectedLabel);
        int alternativeLabel = argmaxLabel;
        for (int label = 0; label < labelCount; label++) {
            if (label != argmaxLabel
                    && (alternativeLabel == argmaxLabel
                            || snapshot.computeLogBelief(cell, label)
                                    > snapshot.computeLogBelief(cell, alternativeLabel))) alternativeLabel = label;
        }
        return new BeliefComparison(snapshot, cell, alternativeLabel);
    }

    public int getArgmaxLabel() {
        return snapshot.beliefs().getArgmaxLabel(cell);
    }

    /** Returns the unary term, which covers the image, the strokes, any constraint and the image-border bias. */
    public double computeUnaryContribution() {
        Mrf mrf = snapshot.cells().mrf();
        return mrf.getLogUnary(cell, getArgmaxLabel()) - mrf.getLogUnary(cell, alternativeLabel);
    }

    /** Returns the term of the message from a neighbor, or empty at the image border. */
    public OptionalDouble computeMessageContribution(Direction direction) {
        int neighbor = snapshot.cells().grid().getNeighbor(cell, direction);
        if (neighbor < 0) return OptionalDouble.empty();
        int link = snapshot.cells().mrf().findLink(neighbor, cell);
        return OptionalDouble.of(snapshot.beliefs().getLogMessage(link, getArgmaxLabel())
                - snapshot.beliefs().getLogMessage(link, alternativeLabel));
    }

    public double computeTotalMessageContribution() {
        double sum = 0;
        for (Direction direction : Direction.ALL)
            sum += computeMessageContribution(direction).orElse(0);
        return sum;
    }
}
