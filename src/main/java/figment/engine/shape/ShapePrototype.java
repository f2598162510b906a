package figment.engine.shape;

import figment.image.Patch;
import figment.image.SourceRegion;
import java.util.List;

/**
 * One shape of a dictionary: a soft mask patch large enough to cover a cell and its border at every shift.
 *
 * @param index the index in the dictionary
 * @param memberCount the number of training patches averaged into {@code mask}
 * @param members the source regions of some of those patches, nearest to the cluster center first
 */
public record ShapePrototype(int index, Patch mask, int memberCount, List<SourceRegion> members) {}
