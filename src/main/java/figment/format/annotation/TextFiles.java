package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads UTF-8 text files and the numbers in them. */
final class TextFiles {
    private static final long MAX_FILE_BYTES = 256L << 20;
    private static final int MAX_QUOTED_LENGTH = 40;
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,2})?");

    private TextFiles() {}

    /** Returns the text without a byte order mark. */
    static String read(Path file) {
        if (Disk.getFileSize(Disk.requireRegularFile(file)) > MAX_FILE_BYTES)
            throw new FileException(file, "is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MB");
        try {
            return Files.readString(file).replace("\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new FileException(file, "its text is not UTF-8; save it with UTF-8 encoding", e);
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }

    /**
     * Parses a decimal number, or throws {@link IllegalArgumentException}. NaN and infinity are not accepted.
     *
     * @param location the subject of the error message
     */
    static double parseNumber(String text, String location) {
        if (NUMBER.matcher(text).matches()) return Double.parseDouble(text);
        throw new IllegalArgumentException(location + " has '"
                + text.substring(0, Math.min(text.length(), MAX_QUOTED_LENGTH)) + "' where a finite number is required"
                + (text.contains(",") ? "; use a decimal point, and spaces between values" : ""));
    }
}
