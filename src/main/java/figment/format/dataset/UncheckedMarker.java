package figment.format.dataset;

import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.png.PngProcessingException;
import com.drew.lang.StreamReader;
import figment.format.FileException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.StreamSupport;

/** Detects the PNG comment with which Figment's exports mark a mask that no user has checked. */
final class UncheckedMarker {
    private static final String TEXT_PREFIX = "Comment\0Unchecked mask";

    private UncheckedMarker() {}

    static boolean isPresentIn(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            var chunks = new PngChunkReader().extract(new StreamReader(in), Set.of(PngChunkType.tEXt));
            return StreamSupport.stream(chunks.spliterator(), false)
                    .anyMatch(
                            chunk -> new String(chunk.getBytes(), StandardCharsets.ISO_8859_1).startsWith(TEXT_PREFIX));
        } catch (PngProcessingException | EOFException _) {
            return false; // Not a well-formed PNG, and so not one that Figment wrote.
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }
}
