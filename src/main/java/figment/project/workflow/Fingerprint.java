package figment.project.workflow;

import figment.engine.Model;
import figment.engine.serialization.ModelArchive;
import figment.format.Disk;
import figment.image.Plane;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Builds the first 64 bits of a SHA-256 hash, to detect that the inputs or the content of an output have changed. */
final class Fingerprint {
    private final MessageDigest digest;

    Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    static long ofText(String text) {
        return new Fingerprint().add(text).toLong();
    }

    static long ofFile(Path file) {
        return HexFormat.fromHexDigitsToLong(Disk.computeHash(file), 0, 2 * Long.BYTES);
    }

    static long ofContent(Disk.Content content) {
        return HexFormat.fromHexDigitsToLong(Disk.computeHash(content), 0, 2 * Long.BYTES);
    }

    /** Hashes the model's method, revision, settings and parameters. */
    static long ofModel(Model model) {
        ModelArchive archive = model.save();
        Fingerprint fingerprint = new Fingerprint().add(archive.texts().toString());
        archive.arrays().forEach((name, array) -> {
            fingerprint.add(name);
            switch (array) {
                case int[] ints -> fingerprint.add(ints);
                case float[] floats -> fingerprint.add(floats);
                default -> fingerprint.add((byte[]) array);
            }
        });
        return fingerprint.toLong();
    }

    Fingerprint add(long value) {
        digest.update(ByteBuffer.allocate(Long.BYTES).putLong(value).flip());
        return this;
    }

    Fingerprint add(String text) {
        add(text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    Fingerprint add(Plane plane) {
        add(plane.size().width()).add(plane.size().height());
        byte[] row = new byte[plane.size().width()];
        for (int y = 0; y < plane.size().height(); y++) {
            plane.read(0, y, 1, row.length, row, 0);
            digest.update(row);
        }
        return this;
    }

    Fingerprint add(float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length);
        bytes.asFloatBuffer().put(values);
        add(values.length).digest.update(bytes);
        return this;
    }

    private void add(int[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
        bytes.asIntBuffer().put(values);
        add(values.length).digest.update(bytes);
    }

    private void add(byte[] bytes) {
        add(bytes.length).digest.update(bytes);
    }

    /** Returns a stream that writes to {@code out} and adds the same bytes to this fingerprint. */
    OutputStream wrapStream(OutputStream out) {
        return new DigestOutputStream(out, digest);
    }

    long toLong() {
        return ByteBuffer.wrap(digest.digest()).getLong();
    }
}
