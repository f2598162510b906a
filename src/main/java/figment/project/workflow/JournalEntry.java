package figment.project.workflow;

import figment.format.Disk;
import figment.format.export.ExportFormat;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;

/**
 * The record of one written file. It has only fingerprints of the inputs, so a shared export discloses no paths.
 *
 * @param name the path relative to the output directory
 * @param contentHash the fingerprint of the file's bytes
 */
record JournalEntry(String name, long contentHash, Origin origin) {
    private static final int FIELD_COUNT = 8;

    /**
     * What a file was made from.
     *
     * @param stemHash identifies the image within the export; 0 for a set-level file
     * @param inputHash the fingerprint of everything that determines the content; 0 for a set-level file
     * @param isChecked whether the file is made from a checked mask
     */
    record Origin(ExportFormat format, Source source, long stemHash, long inputHash, boolean isChecked) {}

    /** Identifies a project or a standalone image, also after it has been moved together with the output directory. */
    record Source(long absolutePathHash, long relativePathHash) {
        static Source of(Path path, Path realOutputDirectory) {
            Path realPath = Disk.toRealPath(path);
            return new Source(
                    Fingerprint.ofText(realPath.toString()),
                    Fingerprint.ofText(Disk.toRelativePath(realOutputDirectory, realPath)));
        }

        boolean matches(Source other) {
            return absolutePathHash == other.absolutePathHash || relativePathHash == other.relativePathHash;
        }
    }

    /** Returns the entry as tab-separated ASCII fields. The name is in Base64, since it may contain tabs and line breaks. */
    String formatLine() {
        HexFormat hex = HexFormat.of();
        return String.join(
                "\t",
                Base64.getEncoder().encodeToString(name.getBytes(StandardCharsets.UTF_8)),
                origin.format.id(),
                origin.isChecked ? "checked" : "unchecked",
                hex.toHexDigits(contentHash),
                hex.toHexDigits(origin.source.absolutePathHash),
                hex.toHexDigits(origin.source.relativePathHash),
                hex.toHexDigits(origin.stemHash),
                hex.toHexDigits(origin.inputHash));
    }

    /** Returns empty for a truncated or corrupt line, so that its file is treated as another program's. */
    static Optional<JournalEntry> parseLine(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length != FIELD_COUNT) return Optional.empty();
        try {
            String name = new String(Base64.getDecoder().decode(fields[0]), StandardCharsets.UTF_8);
            if (Path.of(name).isAbsolute()) return Optional.empty();
            long[] hashes = Arrays.stream(fields, 3, FIELD_COUNT)
                    .mapToLong(field -> HexFormat.fromHexDigitsToLong(field, 0, 2 * Long.BYTES))
                    .toArray();
            Source source = new Source(hashes[1], hashes[2]);
            return ExportFormat.findById(fields[1])
                    .map(format -> new Origin(format, source, hashes[3], hashes[4], fields[2].equals("checked")))
                    .map(origin -> new JournalEntry(name, hashes[0], origin));
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            return Optional.empty();
        }
    }
}
