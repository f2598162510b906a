package figment.format;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.IncompatibleModelException;
import figment.engine.serialization.ModelArchive;
import figment.format.codec.ImageExtensions;
import figment.format.io.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A model with its class name and instance grouping, stored as a zip archive of {@code model.json} and little-endian
 * arrays. Equal models serialize to identical bytes. Reading never executes or extracts the archive's content.
 */
public record ModelFile(Model model, String className, Grouping grouping) {
    /** The warning to display when saving a model for which {@link Model#containsImagePatches} is true. */
    public static final String IMAGE_PATCH_WARNING =
            "It contains small grayscale patches of your images, which anyone who has the file can view.";

    private static final int VERSION = 1;
    private static final String MANIFEST_ENTRY = "model.json";
    private static final long MAX_UNCOMPRESSED_BYTES = 256L << 20;
    private static final long MAX_MANIFEST_BYTES = 32L << 20;
    private static final LocalDateTime FIXED_TIMESTAMP = LocalDateTime.of(2000, 1, 1, 0, 0);

    private record Manifest(
            @JsonProperty("version") int version,
            @JsonProperty("className") String className,
            @JsonProperty("objects") Grouping grouping,
            @JsonProperty("texts") Map<String, String> texts) {}

    /** Reads a model file. Throws {@link FileException} if it is corrupt, too large or from an incompatible version. */
    public static ModelFile read(Path file) {
        try (ZipFile zip = new ZipFile(Disk.requireRegularFile(file).toFile())) {
            ZipEntry manifestEntry = zip.getEntry(MANIFEST_ENTRY);
            if (manifestEntry == null) throw new FileException(file, "is not a Figment model");
            if (manifestEntry.getSize() > MAX_MANIFEST_BYTES
                    || zip.stream()
                                    .mapToDouble(entry -> Math.abs((double) entry.getSize()))
                                    .sum()
                            > MAX_UNCOMPRESSED_BYTES) {
                throw new FileException(
                        file, "has an uncompressed size above the limit of " + (MAX_UNCOMPRESSED_BYTES >> 20) + " MB");
            }
            ModelArchive archive = new ModelArchive();
            Manifest manifest = readManifest(file, readEntry(zip, manifestEntry), archive);
            for (ZipEntry entry : Collections.list(zip.entries())) readArray(zip, entry, archive);
            return new ModelFile(Method.load(archive), manifest.className(), manifest.grouping());
        } catch (ZipException e) {
            throw new FileException(file, "is corrupt, or is not a Figment model", e);
        } catch (IOException e) {
            throw new FileException(file, e);
        } catch (JacksonException e) {
            throw new FileException(file, "is a corrupt model: " + MANIFEST_ENTRY + " is not valid", e);
        } catch (IncompatibleModelException e) {
            throw new FileException(file, String.valueOf(e.getMessage()), e);
        } catch (CorruptModelException | IllegalArgumentException e) {
            throw new FileException(file, "is a corrupt model: " + e.getMessage(), e);
        } catch (OutOfMemoryError _) {
            throw FileException.outOfMemory(file);
        }
    }

    /**
     * Uses the streaming parser, because initializing Jackson's data binding takes longer than segmenting several
     * images.
     */
    private static Manifest readManifest(Path file, byte[] json, ModelArchive archive) {
        String className = "object";
        Grouping grouping = Grouping.PARTS;
        int version = 0;
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (key.equals("version")) version = parser.getIntValue();
                else if (key.equals("className")) className = parser.getValueAsString(className);
                else if (key.equals("objects"))
                    grouping = Grouping.ONE.id().equals(parser.getString()) ? Grouping.ONE : Grouping.PARTS;
                else if (key.equals("texts") && value == JsonToken.START_OBJECT) {
                    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                        archive.put(name, Objects.requireNonNullElse(parser.nextStringValue(), ""));
                    }
                } else parser.skipChildren();
            }
        }
        if (version > VERSION)
            throw new FileException(file, "was made by a later version of Figment; update to use it");
        if (version < 1) throw new FileException(file, "is not a Figment model");
        return new Manifest(version, className, grouping, archive.texts());
    }

    private static void readArray(ZipFile zip, ZipEntry entry, ModelArchive archive) throws IOException {
        String name = ImageExtensions.removeExtension(entry.getName());
        String type = ImageExtensions.getExtension(entry.getName());
        if (type.equals("u8")) archive.put(name, readEntry(zip, entry));
        if (!type.equals("i32") && !type.equals("f32")) return;
        ByteBuffer bytes = ByteBuffer.wrap(readEntry(zip, entry)).order(ByteOrder.LITTLE_ENDIAN);
        if (type.equals("i32")) {
            int[] array = new int[bytes.remaining() / Integer.BYTES];
            bytes.asIntBuffer().get(array);
            archive.put(name, array);
        } else {
            float[] array = new float[bytes.remaining() / Float.BYTES];
            bytes.asFloatBuffer().get(array);
            archive.put(name, array);
        }
    }

    /** Reads at most the entry's declared size and verifies its CRC-32, which {@link ZipFile} does not do. */
    private static byte[] readEntry(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = new byte[Math.max(0, (int) entry.getSize())];
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, in.readNBytes(bytes, 0, bytes.length));
            if (checksum.getValue() != entry.getCrc())
                throw new CorruptModelException(entry.getName() + " has a CRC-32 checksum mismatch");
            return bytes;
        }
    }

    /** Writes the model atomically and durably. */
    public void write(Path file) {
        ModelArchive archive = model.save();
        Disk.writeDurably(file, out -> {
            ZipOutputStream zip = new ZipOutputStream(out);
            zip.setLevel(Deflater.BEST_SPEED);
            beginEntry(zip, MANIFEST_ENTRY);
            Json.toPrettyContent(new Manifest(VERSION, className, grouping, archive.texts()))
                    .writeTo(zip);
            for (Map.Entry<String, Object> array : archive.arrays().entrySet()) {
                writeArray(zip, array.getKey(), array.getValue());
            }
            zip.finish();
        });
    }

    private static void writeArray(ZipOutputStream zip, String name, Object array) throws IOException {
        switch (array) {
            case byte[] bytes -> beginEntry(zip, name + ".u8").write(bytes);
            case int[] ints -> {
                ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ints.length);
                bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(ints);
                beginEntry(zip, name + ".i32").write(bytes.array());
            }
            case float[] floats -> {
                ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * floats.length);
                bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(floats);
                beginEntry(zip, name + ".f32").write(bytes.array());
            }
            default -> throw new IllegalArgumentException(name + " is not an array");
        }
    }

    private static ZipOutputStream beginEntry(ZipOutputStream zip, String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIMESTAMP);
        zip.putNextEntry(entry);
        return zip;
    }
}
