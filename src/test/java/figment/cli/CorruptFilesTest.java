package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.ChildJvm;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.TestFiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fuzzes every input file type in a JVM with a 512 MB heap. {@code -Dmutations=N} sets the mutations per file. */
class CorruptFilesTest {
    @Test
    void corruptFileIsReportedByPathWithoutStackTrace(@TempDir Path root) throws Exception {
        int mutationCount = Integer.getInteger("mutations", 10);

        TestFiles.writeMasks(root.resolve("set/masks"), 2);
        TestFiles.writeModel(root.resolve("disc.figment"));
        Path log = root.resolve("log");
        Process process = ChildJvm.createProcessBuilder(Fuzzer.class, root, mutationCount)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean exited = process.waitFor(600 + 5L * mutationCount, TimeUnit.SECONDS);
            assertThat(Files.readString(log)).matches("rejected [1-9]\\d+ of \\d+\\s*");
            assertThat(exited).isTrue();

        } finally {
            process.destroyForcibly();
        }
    }

    static final class Fuzzer {
        private static final List<String> EDGE_CASE_JSON_VALUES = List.of(
                "null",
                "-1",
                "0",
                "2147483647",
                "15000",
                "1e308",
                "\"\"",
                "\"x\\u0000\"",
                "[]",
                "{}",
                "[null]",
                "true");
        private static final Pattern JSON_VALUE_PATTERN =
                Pattern.compile("-?\\d+(\\.\\d+)?|\"[^\"]*\"(?!:)|true|false");

        private final Random random = new Random(7);
        private final Path root;
        private final int mutationCount;
        private int rejectedCount;
        private int attemptCount;

        private Fuzzer(Path root, int mutationCount) {
            this.root = root;
            this.mutationCount = mutationCount;
        }

        static void main(String[] arguments) throws IOException {
            Fuzzer fuzzer = new Fuzzer(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
            fuzzer.fuzzImages();
            fuzzer.fuzzProjectExportsAndModel();
            System.out.println("rejected " + fuzzer.rejectedCount + " of " + fuzzer.attemptCount);
        }

        private void fuzzImages() throws IOException {
            List<Path> files = new ArrayList<>();
            for (String format : List.of("png", "jpg", "tif", "bmp", "gif")) {
                BufferedImage image = TestFiles.createBufferedImage(
                        BufferedImage.TYPE_INT_RGB, TestFiles.SIZE, TestFiles.createDiscImage(0)::getRgb);
                files.add(TestFiles.write(root.resolve("a." + format), format, image));
            }
            for (String name :
                    List.of("webp/1_webp_ll.webp", "webp/1_webp_a.webp", "tiff16/flower-rgb-planar-16.tif")) {
                Path publicFile = TestFiles.PUBLIC_FILES_DIRECTORY.resolve(name);
                if (Files.exists(publicFile))
                    files.add(Files.write(root.resolve(Disk.getFileName(publicFile)), Files.readAllBytes(publicFile)));
            }
            for (Path file : files) {
                fuzzFile(file, this::mutateBytes, () -> {
                    try {
                        ImageFile.read(file);
                        return List.of();
                    } catch (FileException e) {
                        return List.of(e.getMessage());
                    }
                });
            }
        }

        private void fuzzProjectExportsAndModel() throws IOException {
            Path project = root.resolve("project");
            Path images = TestFiles.writeImages(project.resolve("images"), 2);
            Path outputDirectory = root.resolve("out");
            CommandResult.execute(
                    "new",
                    project,
                    "--images",
                    images,
                    "--masks",
                    root.resolve("set/masks"),
                    "--method",
                    "shotton-2004",
                    "--set",
                    "working-side=72",
                    "--set",
                    "shapes=8");
            for (String name : List.of("project.json", "state/0.png.json", "masks/0.png.png")) {
                fuzzFile(
                        project.resolve(name),
                        this::mutateBytes,
                        createCommandRunner("export", project, "--out", outputDirectory, "--format", "csv", "--all"));
            }
            Map<String, String> annotations = new TreeMap<>(
                    Map.of("coco", "annotations.json", "coco-polygons", "annotations.json", "labelme", "0.json"));
            for (var format : annotations.entrySet()) {
                Path file = root.resolve(format.getKey()).resolve(format.getValue());
                CommandResult.execute("export", project, "--out", Disk.getParent(file), "--format", format.getKey());
                fuzzFile(
                        file,
                        this::mutateBytes,
                        createCommandRunner("new", root.resolve("second"), "--images", images, "--masks", file));
            }
            Path model = root.resolve("disc.figment");

            Supplier<List<String>> segment =
                    createCommandRunner("segment", images.resolve("0.png"), "--out", outputDirectory, "--model", model);
            fuzzFile(model, this::mutateBytes, segment);
            fuzzFile(model, this::mutateZipEntry, segment);
        }

        private static Supplier<List<String>> createCommandRunner(Object... arguments) {
            return () -> {
                CommandResult result =
                        CommandResult.execute(Stream.concat(Stream.of(arguments), Stream.of("--overwrite"))
                                .toArray());
                if (result.err().stream().anyMatch(line -> line.contains("Exception") || line.startsWith("\tat "))
                        || result.exitCode() > 1) {
                    throw new IllegalStateException(String.join(
                            "\n",
                            result.err().subList(0, Math.min(4, result.err().size()))));
                }
                return result.listFailures();
            };
        }

        private void fuzzFile(Path file, UnaryOperator<byte[]> mutator, Supplier<List<String>> reader)
                throws IOException {
            byte[] original = Files.readAllBytes(file);
            if (!reader.get().isEmpty()) System.out.println("fails before mutation: " + reader.get());
            for (int i = 0; i < mutationCount; i++, attemptCount++) {
                Files.write(file, mutator.apply(original));
                try {
                    List<String> failures = reader.get();
                    if (!failures.isEmpty()) rejectedCount++;
                    failures.stream()
                            .filter(line -> !line.contains(root.toString()))
                            .forEach(System.out::println);
                } catch (RuntimeException e) {
                    System.out.println(file + ", mutation " + i + ": " + e);
                }
            }
            Files.write(file, original);
        }

        /**
         * Truncates the file, replaces one JSON value with an edge case, or overwrites 1 to 4 bytes, biased toward the
         * header.
         */
        private byte[] mutateBytes(byte[] original) {
            if (original.length == 0 || random.nextInt(5) == 0)
                return Arrays.copyOf(original, random.nextInt(original.length + 1) * 9 / 10);
            if (original[0] == '{' && random.nextInt(4) > 0) {
                String json = new String(original, StandardCharsets.UTF_8);
                List<MatchResult> values =
                        JSON_VALUE_PATTERN.matcher(json).results().toList();
                MatchResult value = values.get(random.nextInt(values.size()));
                String replacement = EDGE_CASE_JSON_VALUES.get(random.nextInt(EDGE_CASE_JSON_VALUES.size()));
                return (json.substring(0, value.start()) + replacement + json.substring(value.end()))
                        .getBytes(StandardCharsets.UTF_8);
            }
            byte[] bytes = original.clone();
            for (int remaining = 1 + random.nextInt(4); remaining > 0; remaining--) {
                bytes[random.nextInt(random.nextBoolean() ? bytes.length : Math.min(200, bytes.length))] =
                        (byte) random.nextInt();
            }
            return bytes;
        }

        /** Mutates one entry and rebuilds the ZIP archive, so that its checksums remain valid. */
        private byte[] mutateZipEntry(byte[] zip) {
            Disk.Content content = stream -> {
                Map<String, byte[]> entries = new TreeMap<>();
                ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip));
                for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry())
                    entries.put(entry.getName(), in.readAllBytes());
                entries.computeIfPresent(
                        List.copyOf(entries.keySet()).get(random.nextInt(entries.size())),
                        (_, bytes) -> mutateBytes(bytes));
                ZipOutputStream zipOutput = new ZipOutputStream(stream);
                zipOutput.setLevel(0);
                for (var entry : entries.entrySet()) {
                    zipOutput.putNextEntry(new ZipEntry(entry.getKey()));
                    zipOutput.write(entry.getValue());
                }
                zipOutput.finish();
            };
            return content.toBytes();
        }
    }
}
