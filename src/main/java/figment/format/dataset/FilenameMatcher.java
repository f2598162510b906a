package figment.format.dataset;

import figment.format.FileException;
import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Pairs trimaps with images by file name, one to one, by the same rule as masks.
 *
 * @param unpaired one exception, with the cause, for each item that has no image
 */
public record FilenameMatcher<T>(Map<NamedFile, T> pairs, List<FileException> unpaired) {
    /** Pairs items with images; {@code toNamedFile} gives each item a file name, such as {@code a_trimap.png}. */
    public static <T> FilenameMatcher<T> match(
            List<NamedFile> images, List<T> items, Function<T, NamedFile> toNamedFile) {
        List<MaskName> names =
                items.stream().map(toNamedFile).map(MaskName::new).toList();
        IdentityHashMap<MaskName, T> itemsByName = new IdentityHashMap<>();
        for (int i = 0; i < names.size(); i++) itemsByName.put(names.get(i), items.get(i));
        boolean hasPluralName = names.stream()
                .anyMatch(name -> NameWords.split(name.getDirectory()).contains("trimaps"));
        MaskPairing pairing = new MaskPairing(images, names, hasPluralName ? "trimaps" : "trimap", _ -> _ -> true);
        Map<NamedFile, T> pairs = new HashMap<>();
        List<FileException> unpaired = new ArrayList<>(pairing.getUnpaired());
        pairing.getMasksByImage().forEach((image, imageNames) -> {
            if (imageNames.size() == 1)
                pairs.put(image, Objects.requireNonNull(itemsByName.get(imageNames.getFirst())));
            else
                imageNames.forEach(name -> unpaired.add(new FileException(
                        name.getFile().file(), "is one of several files that match " + image.name())));
        });
        return new FilenameMatcher<>(pairs, unpaired);
    }
}
