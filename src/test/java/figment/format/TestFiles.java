package figment.format;

import boofcv.struct.image.GrayU8;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Settings;
import figment.format.io.MemoizedSupplier;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** Test fixtures: small images of a red disc on a green background, and writers for several file formats. */
public final class TestFiles {
    public static final Size SIZE = new Size(64, 48);

    /**
     * Optional sample files from public datasets and tools. Tests that need them are skipped if the directory is
     * absent.
     */
    public static final Path PUBLIC_FILES_DIRECTORY = Path.of("../shared/data/formats");

    private static final Supplier<Model> MODEL = new MemoizedSupplier<>(() -> Method.STANDARD.learn(
            List.of(
                    Example.of("0", createDiscImage(0), createDiscMask(0)),
                    Example.of("1", createDiscImage(1), createDiscMask(1))),
            Settings.DEFAULT,
            Job.parallel()));

    private TestFiles() {}

    /** Writes a standard model of the discs, which is trained once per JVM. */
    public static Path writeModel(Path file) {
        new ModelFile(MODEL.get(), "disc", Grouping.ONE).write(file);
        return file;
    }

    public static Plane createPlane(Size size, IntBinaryOperator values) {
        GrayU8 image = new GrayU8(size.width(), size.height());
        for (int i = 0; i < size.area(); i++)
            image.data[i] = (byte) values.applyAsInt(i % image.width, i / image.width);
        return Plane.of(image);
    }

    public static Mask createDiscMask(int index) {
        return Mask.where(createPlane(SIZE, (x, y) -> Math.hypot(x - 26 - 3 * index, y - 24) < 14 ? 255 : 0));
    }

    public static Photo createDiscImage(int index) {
        Mask discMask = createDiscMask(index);
        Random noise = new Random(index);
        int[] pixels = new int[SIZE.area()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (discMask.isObject(i % SIZE.width(), i / SIZE.width()) ? 0xFFC03020 : 0xFF308040)
                    + noise.nextInt(16);
        }
        return new Photo(SIZE, pixels);
    }

    public static Trimap createScribbles(int index) {
        return Trimap.blank(SIZE)
                .painted(Capsule.disc(26 + 3 * index, 24, 8), Label.OBJECT)
                .painted(new Capsule(0, 2, 64, 2, 5), Label.BACKGROUND);
    }

    /**
     * Returns random blocks with pixel noise, which produce holes, nested components, isolated pixels and diagonal
     * contacts.
     */
    public static Mask createRandomMask(Random random) {
        Size size = new Size(1 + random.nextInt(40), 1 + random.nextInt(40));
        int blockSize = 1 + random.nextInt(8);
        double density = random.nextDouble();
        double noise = random.nextInt(3) * 0.05;
        long seed = random.nextLong();
        return Mask.where(createPlane(size, (x, y) -> {
            boolean inBlock =
                    new Random(seed * 31 + x / blockSize * 7919L + y / blockSize * 104_729_123L).nextDouble() < density;
            return inBlock ^ random.nextDouble() < noise ? 255 : 0;
        }));
    }

    /** Writes {@code count} disc images named {@code 0.png}, {@code 1.png} and so on. */
    public static Path writeImages(Path directory, int count) {
        for (int i = 0; i < count; i++) Disk.write(directory.resolve(i + ".png"), Png.rgb(createDiscImage(i)));
        return directory;
    }

    public static Path writeMasks(Path directory, int count) {
        for (int i = 0; i < count; i++) Disk.write(directory.resolve(i + ".png"), Png.grey(createDiscMask(i)));
        return directory;
    }

    /**
     * Creates a {@link BufferedImage} of {@code type}; {@code values} returns samples for a single-band type, and
     * otherwise ARGB.
     */
    public static BufferedImage createBufferedImage(int type, Size size, IntBinaryOperator values) {
        BufferedImage image = new BufferedImage(size.width(), size.height(), type);
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < size.width(); x++) {
                if (image.getRaster().getNumBands() == 1) image.getRaster().setSample(x, y, 0, values.applyAsInt(x, y));
                else image.setRGB(x, y, values.applyAsInt(x, y));
            }
        }
        return image;
    }

    public static Path write(Path file, String format, BufferedImage image) {
        Disk.write(file, out -> {
            if (!ImageIO.write(image, format, out)) throw new IOException("no writer");
        });
        return file;
    }

    /** Writes a multi-page TIFF with one constant page per gray level. */
    public static Path writeTiffStack(Path file, int... grayLevels) {
        Disk.write(file, out -> {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("tif").next();
            try (ImageOutputStream stream = ImageIO.createImageOutputStream(out)) {
                writer.setOutput(stream);
                writer.prepareWriteSequence(null);
                for (int gray : grayLevels)
                    writer.writeToSequence(
                            new IIOImage(
                                    createBufferedImage(BufferedImage.TYPE_BYTE_GRAY, SIZE, (_, _) -> gray),
                                    null,
                                    null),
                            null);
                writer.endWriteSequence();
            }
        });
        return file;
    }

    public static Path write(Path file, String text) {
        Disk.write(file, Disk.Content.of(text));
        return file;
    }

    /** Returns the SHA-256 of every file under {@code directory}, keyed by relative path. */
    /** Returns the hash of each file by relative name, without the journal and partial records of an export. */
    public static Map<String, String> hashFiles(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            Map<String, String> hashes = new TreeMap<>();
            files.filter(file -> Files.isRegularFile(file) && !file.getParent().endsWith(".figment.outputs"))
                    .forEach(file ->
                            hashes.put(NamedFile.relativeTo(directory, file).name(), Disk.computeHash(file)));
            return hashes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> getNames(List<NamedFile> files) {
        return files.stream().map(NamedFile::name).toList();
    }
}
