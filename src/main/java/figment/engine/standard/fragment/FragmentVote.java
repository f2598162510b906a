package figment.engine.standard.fragment;

import figment.image.SourceRegion;

/**
 * The vote of a training image region on one grid cell.
 *
 * @param weight its fraction of all votes on the cell
 * @param foregroundFraction the fraction of the cell that its mask labels foreground, in [0, 1]
 */
public record FragmentVote(SourceRegion source, float weight, float foregroundFraction) {
    /** Returns the weighted mean of both votes, with this vote's source. */
    public FragmentVote merge(FragmentVote other) {
        float totalWeight = weight + other.weight;
        return new FragmentVote(
                source,
                totalWeight,
                (weight * foregroundFraction + other.weight * other.foregroundFraction) / totalWeight);
    }
}
