package figment.format;

import figment.format.codec.ImageExtensions;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.StringJoiner;

/**
 * A file with a platform-independent name.
 *
 * @param name the path relative to the source directory, slash-separated and with the extension. It is normalized to
 *     Unicode NFC, because macOS may store file names decomposed.
 */
public record NamedFile(String name, Path file) implements Comparable<NamedFile> {
    public NamedFile {
        name = Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    public static NamedFile of(Path file) {
        return new NamedFile(Disk.getFileName(file), file);
    }

    public static NamedFile relativeTo(Path directory, Path file) {
        return new NamedFile(toSlashSeparated(directory.relativize(file)), file);
    }

    /** Joins the elements of a relative path with slashes on every platform. */
    public static String toSlashSeparated(Path relative) {
        StringJoiner name = new StringJoiner("/");
        for (Path part : relative) name.add(part.toString());
        return name.toString();
    }

    /** Returns the name without its extension. */
    public String stem() {
        return ImageExtensions.removeExtension(name);
    }

    /** Returns the same file with {@code directory} prepended to its name. */
    public NamedFile withParentDirectory(String directory) {
        return directory.isEmpty() ? this : new NamedFile(directory + "/" + name, file);
    }

    /** Compares names in case-insensitive natural order: {@code 2.jpg} precedes {@code 10.jpg}. */
    @Override
    public int compareTo(NamedFile other) {
        int index = 0;
        int otherIndex = 0;
        while (index < name.length() && otherIndex < other.name.length()) {
            int digitCount = countDigitsAt(name, index);
            int otherDigitCount = countDigitsAt(other.name, otherIndex);
            int order = digitCount > 0 && otherDigitCount > 0 ? Integer.compare(digitCount, otherDigitCount) : 0;
            int length = order == 0 && digitCount == otherDigitCount ? Math.max(1, digitCount) : 1;
            for (int end = index + length; order == 0 && index < end; index++, otherIndex++) {
                order = Character.toLowerCase(name.charAt(index))
                        - Character.toLowerCase(other.name.charAt(otherIndex));
            }
            if (order != 0) return order;
        }
        int order = Integer.compare(name.length(), other.name.length());
        return order != 0 ? order : name.compareTo(other.name);
    }

    private static int countDigitsAt(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
        return end - start;
    }
}
