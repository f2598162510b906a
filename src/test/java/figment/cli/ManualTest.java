package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import figment.Main;
import figment.dev.sample.Sample;
import figment.format.ModelFile;
import figment.project.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Runs the commands and code examples in the documentation verbatim. */
@EnabledOnOs(OS.LINUX)
class ManualTest {
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));

    private static final String VECTOR_API_FLAG = "--add-modules=jdk.incubator.vector";

    /** Disables the C2 compiler, which the Vector API needs but which costs more than it saves on a few images. */
    private static final String C1_ONLY_FLAG = "-XX:TieredStopAtLevel=1";

    @TempDir
    static Path directory;

    @BeforeAll
    static void runTutorial() throws IOException, InterruptedException {
        for (Sample sample : List.of(Sample.LEAVES, Sample.CELLS))
            Project.copy(sample.directory(), directory.resolve(sample.directory()));
        // Keep three images per sample, one of them with a mask, to shorten training.
        runShell("rm sample-projects/*/*/*-{0[2-9],1[0-6]}.*");
        Path launcher = Files.createDirectory(directory.resolve("bin")).resolve("figment");
        Files.writeString(launcher, """
        #!/bin/sh
        if [ "$1" = train ]; then jvm_flag=%s; else jvm_flag=%s; fi
        exec %s $jvm_flag %s "$@"
        """.formatted(
                        VECTOR_API_FLAG, C1_ONLY_FLAG, createJavaCommand(CLASS_PATH), Main.class.getName()));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        runShell(String.join("\n", readCodeBlocks("docs/tutorial.md", "sh")));

        runShell("mkdir -p 'images/with space'; cp sample-projects/leaves/images/leaf-1[78].jpg 'images/with space'");
        runShell(findShellBlock("split"));
    }

    @Test
    void tutorialWritesDocumentedOutputs() {
        assertThat(readText(directory.resolve("tables/images.csv")))
                .hasLineCount(1 + 3)
                .contains(",mm,");
        assertThat(readText(directory.resolve("tables/objects.csv")).lines()).hasSizeGreaterThan(3 * 3);
        assertThat(directory.resolve("overlays/leaf-18.png")).isNotEmptyFile();
        assertThat(readText(directory.resolve("coco/annotations.json")))
                .contains("leaf-01")
                .doesNotContain("leaf-17");
    }

    @Test
    void slurmScriptSegmentsItsShard() throws IOException, InterruptedException {
        runShell("rm -rf masks; SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_PER_TASK=2\n" + findShellBlock("#SBATCH"));
        assertThat(readText(directory.resolve("results-0000.tsv"))).hasLineCount(2);
        assertThat(directory.resolve("masks/0000/leaf-17.png")).isNotEmptyFile();
    }

    @Test
    void gnuParallelSegmentsEveryShard() throws IOException, InterruptedException {
        assumeTrue(runShell("parallel --version 2>&1 || true").contains("GNU parallel"));
        runShell("rm -rf masks; export PARALLEL_HOME=$PWD\n" + findShellBlock("parallel --jobs"));
        assertThat(readText(directory.resolve("results.tsv"))).hasLineCount(2);
        assertThat(directory.resolve("masks/0000/leaf-18.png")).isNotEmptyFile();
    }

    @Test
    void libraryExampleRunsWithoutOptionalDependencies() throws IOException, InterruptedException {
        Files.writeString(
                directory.resolve("Demo.java"),
                readCodeBlocks("docs/library.md", "java").getFirst());
        List<String> requiredClassPath = CLASS_PATH.stream()
                .filter(jar -> !jar.matches(".*/(javafx|controlsfx|atlantafx|picocli|progressbar|jline)-[^/]*"))
                .toList();
        String output = runShell(createJavaCommand(requiredClassPath) + VECTOR_API_FLAG
                + " Demo.java sample-projects/cells{,/images/cell-18.jpg}");
        assertThat(output).containsPattern("\\b([5-9]|[12]\\d) objects");
        assertThat(ModelFile.read(directory.resolve("model.figment")).model().exampleCount())
                .isOne();
        assertThat(directory.resolve("mask.png")).isNotEmptyFile();
    }

    @Test
    void completionSuggestsCommandsAndFormats() throws IOException, InterruptedException {
        String completions = runShell(readCodeBlocks("docs/install.md", "sh").getLast() + """
                set +e
                suggest() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; _complete_figment; echo "${COMPREPLY[@]}"; }
                suggest figment seg
                suggest figment export --format cut
                """);
        assertThat(completions.lines()).contains("segment", "cutout");
    }

    @Test
    void everyDocumentedCommandParses() throws IOException {
        List<String> commands = listPages().stream()
                .flatMap(page -> readCodeBlocks(page.toString(), "sh").stream())
                .flatMap(String::lines)
                .filter(line -> line.matches("(\\./)?figment .*"))
                .toList();
        assertThat(commands).isNotEmpty().allSatisfy(command -> {
            String[] arguments = Stream.of(command.replaceFirst(" [#>|].*", "").split(" +"))
                    .skip(1)
                    .toArray(String[]::new);
            CommandLine commandLine = FigmentCommand.createCommandLine(arguments);
            assertThat(commandLine.parseArgs(arguments).errors()).isEmpty();
        });
    }

    @Test
    void everyRelativeLinkResolves() throws IOException {
        for (Path page : listPages()) {
            Pattern.compile("]\\((?!http)([^)#]+)")
                    .matcher(readText(page))
                    .results()
                    .forEach(link ->
                            assertThat(page.resolveSibling(link.group(1))).exists());
        }
    }

    private static List<Path> listPages() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Path.of("README.md")));
        try (var docs = Files.newDirectoryStream(Path.of("docs"), "*.md")) {
            docs.forEach(pages::add);
        }
        return pages;
    }

    private static String findShellBlock(String substring) {
        return readCodeBlocks("docs/command-line.md", "sh").stream()
                .filter(block -> block.contains(substring))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> readCodeBlocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(readText(Path.of(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static String createJavaCommand(List<String> classPath) {
        return Stream.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-cp",
                        String.join(File.pathSeparator, classPath))
                .map(argument -> "'" + argument.replace("'", "'\\''") + "' ")
                .collect(Collectors.joining());
    }

    private static String runShell(String script) throws IOException, InterruptedException {
        Process bash = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", "PATH=$PWD/bin:$PATH\n" + script)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String output = bash.inputReader().readAllAsString();
        assertThat(bash.waitFor()).as(script + output).isZero();
        return output;
    }

    private static String readText(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
