package figment.engine.shape;

import figment.engine.serialization.ModelArchive;
import figment.image.Patch;
import java.util.ArrayList;
import java.util.List;

/** Writes a {@link ShapeDictionary} to a model archive and reads it back. */
public final class ShapeDictionarySerializer {
    private static final int MAX_SHAPES = 256;

    private ShapeDictionarySerializer() {}

    public static void save(ShapeDictionary dictionary, ModelArchive archive) {
        List<ShapePrototype> shapes = dictionary.boundaryShapes();
        archive.putPatches(
                "shapes.masks", shapes.stream().map(ShapePrototype::mask).toList());
        archive.put(
                "shapes.member-counts",
                shapes.stream().mapToInt(ShapePrototype::memberCount).toArray());
        archive.putSourceRegions(
                "shapes.members", shapes.stream().map(ShapePrototype::members).toList());
        archive.put("shapes.adjacency", dictionary.cooccurrence().counts());
    }

    public static ShapeDictionary load(ModelArchive archive, CellGeometry geometry) {
        List<Patch> masks = archive.getPatches("shapes.masks", geometry.shapeSize(), 1, MAX_SHAPES);
        int[] memberCounts = archive.getInts("shapes.member-counts", masks.size(), 0, Integer.MAX_VALUE);
        var members = archive.getSourceRegions("shapes.members", masks.size());
        List<ShapePrototype> shapes = new ArrayList<>();
        for (int i = 0; i < masks.size(); i++)
            shapes.add(new ShapePrototype(i, masks.get(i), memberCounts[i], members.get(i)));
        int shapeCount = shapes.size() + 2;
        int[] counts =
                archive.getInts("shapes.adjacency", ShapeCooccurrence.getTableLength(shapeCount), 0, Integer.MAX_VALUE);
        return new ShapeDictionary(geometry, shapes).withCooccurrence(new ShapeCooccurrence(shapeCount, counts));
    }
}
