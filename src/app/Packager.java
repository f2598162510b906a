import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Builds the self-contained app and this platform's installer in {@code target/app}. Run by {@code mvn -Papp}. */
final class Packager {
    private static final Path OUTPUT_DIRECTORY = Path.of("target", "app");
    private static final Path INPUT_DIRECTORY = OUTPUT_DIRECTORY.resolve("input");
    private static final Path DEBIAN_DIRECTORY = Path.of("src", "app", "debian");
    private static final String OS_NAME = System.getProperty("os.name");
    private static final String MODULES =
            "java.desktop,java.logging,java.sql,jdk.charsets,jdk.incubator.vector,jdk.unsupported,javafx.controls";
    private static final int WARM_UP_SECONDS = 20;

    private Packager() {}

    /** The one argument is the project's version. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        String version = arguments[0];
        String versionNumber = version.replace("-SNAPSHOT", "");
        deleteRecursively(OUTPUT_DIRECTORY);
        copyInputs();
        if (OS_NAME.startsWith("Mac")) {
            // macOS rejects versions that begin with 0.
            String macVersion = versionNumber.startsWith("0.") ? "1.0" : versionNumber;
            runJpackage(macVersion, "--type", "dmg", "--name", "Figment", "--icon", "icons/figment.icns");
        } else if (OS_NAME.startsWith("Windows")) {
            // A Windows launcher either has a console or has none, so the Start menu gets its own.
            runJpackage(
                    versionNumber,
                    "--type",
                    "msi",
                    "--name",
                    "figment",
                    "--icon",
                    "icons/figment.ico",
                    "--win-console",
                    "--win-per-user-install",
                    "--add-launcher",
                    "Figment Studio=src/app/studio-launcher.properties");
        } else {
            runJpackage(versionNumber, "--type", "app-image", "--name", "figment", "--icon", "icons/figment-256.png");
            Path app = OUTPUT_DIRECTORY.resolve("figment");
            archiveClasses(app);
            // A tilde sorts a snapshot before its release.
            if (Files.exists(Path.of("/usr/bin/dpkg-deb"))) buildDebianPackage(app, version.replace('-', '~'));
        }
        deleteRecursively(INPUT_DIRECTORY);
        try (Stream<Path> artifacts = Files.list(OUTPUT_DIRECTORY)) {
            artifacts.sorted().forEach(path -> System.out.println("Made " + path));
        }
    }

    private static void copyInputs() throws IOException {
        String notice = Files.readString(Path.of("NOTICE"));
        for (String file : List.of("target/figment.jar", "LICENSE", "NOTICE"))
            copyRecursively(Path.of(file), INPUT_DIRECTORY.resolve(Path.of(file).getFileName()));
        for (String jar : Files.readString(Path.of("target", "class-path")).split(File.pathSeparator)) {
            String name = Path.of(jar).getFileName().toString();
            if (!notice.contains("[" + name.split("-", 2)[0])) throw new IOException("NOTICE does not credit " + name);
            copyRecursively(Path.of(jar), INPUT_DIRECTORY.resolve(name));
        }
        copyRecursively(Path.of("sample-projects"), INPUT_DIRECTORY.resolve("sample-projects"));
        try (Stream<Path> samples = Files.list(INPUT_DIRECTORY.resolve("sample-projects"))) {
            for (Path sample : samples.toList()) {
                deleteRecursively(sample.resolve("cache"));
                deleteRecursively(sample.resolve(".lock"));
            }
        }
    }

    private static void runJpackage(String version, String... platformOptions)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "jpackage").toString(),
                "--dest",
                OUTPUT_DIRECTORY.toString(),
                "--input",
                INPUT_DIRECTORY.toString(),
                "--main-jar",
                "figment.jar",
                "--main-class",
                "figment.Main",
                "--app-version",
                version,
                "--vendor",
                "Figment",
                "--description",
                "A studio for class-specific segmentation",
                "--module-path",
                Files.readString(Path.of("target", "module-path")),
                "--add-modules",
                MODULES,
                "--jlink-options",
                "--strip-debug --no-man-pages --no-header-files --generate-cds-archive"));
        List<String> options = new ArrayList<>(Files.readAllLines(Path.of(".mvn", "java.options")));
        options.addAll(List.of("-Dfigment.home=$APPDIR", "-Xlog:disable"));
        if (OS_NAME.equals("Linux")) options.add("-XX:SharedArchiveFile=$APPDIR/figment.jsa");
        for (String option : options) command.addAll(List.of("--java-options", option));
        command.addAll(List.of(platformOptions));
        runAndCaptureOutput(command.toArray(String[]::new));
    }

    /**
     * Runs the studio headless on a sample and archives the loaded classes, for faster startup. The dump needs a second
     * process: the JVM can crash if it archives its own classes while other threads are running.
     */
    private static void archiveClasses(Path app) throws IOException, InterruptedException {
        Path classList = INPUT_DIRECTORY.resolve("classes");
        Process studio = startApp(
                app,
                "-XX:DumpLoadedClassList=" + classList + " -Dglass.platform=headless -Dprism.order=sw -Duser.home="
                        + INPUT_DIRECTORY,
                "studio",
                INPUT_DIRECTORY.resolve("sample-projects/leaves").toString());
        if (studio.waitFor(WARM_UP_SECONDS, TimeUnit.SECONDS)) throw new IOException("the app's studio did not open");
        studio.destroy();
        studio.waitFor();
        // The JVM exits after a dump only if its launcher has seen the option.
        Path configFile = app.resolve("lib/app/figment.cfg");
        String originalConfig = Files.readString(configFile);
        Files.writeString(configFile, originalConfig + "java-options=-Xshare:dump\n");
        Process dump = startApp(app, "-XX:+AOTClassLinking -XX:SharedClassListFile=" + classList);
        if (dump.waitFor() != 0) throw new IOException("java -Xshare:dump failed for the app");
        Files.writeString(configFile, originalConfig);
    }

    private static Process startApp(Path app, String javaOptions, String... arguments) throws IOException {
        ProcessBuilder launcher = new ProcessBuilder(app.resolve("bin/figment").toString());
        launcher.command().addAll(List.of(arguments));
        launcher.environment().put("JAVA_TOOL_OPTIONS", javaOptions);
        return launcher.inheritIO().start();
    }

    /** Does not use jpackage, whose package has no command on the path and installs its menu entry by script. */
    private static void buildDebianPackage(Path app, String version) throws IOException, InterruptedException {
        Path root = INPUT_DIRECTORY.resolve("debian");
        copyRecursively(app, root.resolve("opt/figment"));
        copyRecursively(DEBIAN_DIRECTORY.resolve("figment"), root.resolve("usr/bin/figment"));
        copyRecursively(
                DEBIAN_DIRECTORY.resolve("figment.desktop"), root.resolve("usr/share/applications/figment.desktop"));
        copyRecursively(
                Path.of("icons/figment.svg"), root.resolve("usr/share/icons/hicolor/scalable/apps/figment.svg"));
        copyRecursively(
                Path.of("icons/figment-48.png"), root.resolve("usr/share/icons/hicolor/48x48/apps/figment.png"));
        copyRecursively(Path.of("NOTICE"), root.resolve("usr/share/doc/figment/copyright"));
        writeText(
                root.resolve("usr/share/bash-completion/completions/figment"),
                runAndCaptureOutput(app.resolve("bin/figment").toString(), "completion"));
        writeText(
                root.resolve("DEBIAN/control"),
                Files.readString(DEBIAN_DIRECTORY.resolve("control"))
                        .replace("@VERSION@", version)
                        .replace(
                                "@ARCHITECTURE@",
                                runAndCaptureOutput("dpkg", "--print-architecture")
                                        .strip())
                        .replace(
                                "@KILOBYTES@",
                                runAndCaptureOutput("du", "-sk", root.toString())
                                        .split("\t", 2)[0]));
        runAndCaptureOutput("chmod", "-R", "u+w,go=rX", root.toString());
        runAndCaptureOutput(
                "dpkg-deb",
                "--root-owner-group",
                "-Zgzip",
                "-z6",
                "--build",
                root.toString(),
                OUTPUT_DIRECTORY.toString());
    }

    private static String runAndCaptureOutput(String... command) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        String stdout = process.inputReader().readAllAsString();
        if (process.waitFor() != 0) throw new IOException(command[0] + " failed: " + stdout);
        return stdout;
    }

    private static void writeText(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    /** Preserves modification times, which the JVM uses to validate the class archive against the jars. */
    private static void copyRecursively(Path from, Path to) throws IOException {
        Files.createDirectories(Objects.requireNonNull(to.getParent()));
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path path : tree.toList())
                Files.copy(path, to.resolve(from.relativize(path)), COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        }
    }

    private static void deleteRecursively(Path path) throws IOException {
        if (!Files.exists(path)) return;
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) Files.delete(entry);
        }
    }
}
