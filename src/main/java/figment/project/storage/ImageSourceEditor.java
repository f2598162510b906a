package figment.project.storage;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Computes the manifest that results from adding, removing or relinking images. It writes nothing. */
public final class ImageSourceEditor {
    private final ProjectDirectory directory;
    private final AnnotationRepository repository;

    public ImageSourceEditor(ProjectDirectory directory, AnnotationRepository repository) {
        this.directory = directory;
        this.repository = repository;
    }

    /** Adds a source for each path that contains a new image, and restores the removed images that it contains. */
    public Manifest add(Manifest manifest, List<Path> paths) {
        List<ImageSource> sources = new ArrayList<>(manifest.sources());
        Set<String> removedNames = new HashSet<>(manifest.removedNames());
        Map<Path, String> namesByPath = listNamesByPath(manifest, sources);
        Set<String> usedPrefixes = namesByPath.values().stream()
                .map(name -> name.split("/", 2)[0])
                .collect(Collectors.toCollection(HashSet::new));
        for (Path path : paths) {
            Path imagePath = ImageSource.normalizeLocation(ImageSource.findImagePath(path));
            ImageSource source = new ImageSource(imagePath, createUniqueName(NamedFile.of(imagePath), usedPrefixes));
            boolean hasNewImage = false;
            Set<String> duplicateNames = new HashSet<>();
            for (NamedFile image : source.listImages().files()) {
                String existingName = namesByPath.putIfAbsent(image.file(), image.name());
                if (existingName == null) hasNewImage = true;
                else if (!existingName.equals(image.name())) duplicateNames.add(image.name());
                removedNames.remove(existingName);
            }
            if (!hasNewImage) continue;
            sources.add(source);
            removedNames.addAll(duplicateNames);
            usedPrefixes.add(source.name());
        }
        return manifest.with(sources, removedNames);
    }

    private static String createUniqueName(NamedFile file, Set<String> usedNames) {
        String name = file.name();
        String extension = name.substring(file.stem().length());
        for (int number = 2; usedNames.contains(name); number++) name = file.stem() + "-" + number + extension;
        return name;
    }

    public Manifest remove(Manifest manifest, Collection<NamedFile> imageFiles) {
        Set<String> removedNames = new HashSet<>(manifest.removedNames());
        imageFiles.forEach(imageFile -> removedNames.add(imageFile.name()));
        return manifest.with(manifest.sources(), removedNames);
    }

    /** Makes {@code imageDirectory} the only source, and removes its images that are not in {@code imageFiles}. */
    public Manifest replace(Manifest manifest, Path imageDirectory, List<NamedFile> imageFiles) {
        ImageSource source = ImageSource.of(imageDirectory);
        Set<String> removedNames = source.listImages().files().stream()
                .filter(image -> !directory.isReserved(image.file()))
                .map(NamedFile::name)
                .collect(Collectors.toCollection(HashSet::new));
        imageFiles.forEach(image -> removedNames.remove(image.name()));
        return manifest.with(List.of(source), removedNames);
    }

    /** Returns, by image name, the files below {@code searchDirectory} that have the content that was annotated. */
    public Map<String, Path> findByHash(List<NamedFile> imageFiles, Path searchDirectory, Job job) {
        Map<String, List<String>> namesByHash = new HashMap<>();
        Set<Long> lengths = new HashSet<>();
        for (NamedFile imageFile : imageFiles) {
            repository.fileStore().findMetadata(imageFile.name()).ifPresent(metadata -> {
                namesByHash
                        .computeIfAbsent(metadata.imageHash(), _ -> new ArrayList<>())
                        .add(imageFile.name());
                lengths.add(metadata.imageLength());
            });
        }
        Map<String, Path> pathsByName = new TreeMap<>();
        List<NamedFile> candidates =
                ImageSource.of(searchDirectory).listImages().files();
        for (int i = 0; i < candidates.size(); i++) {
            job.reportProgress("Searching for the images", (double) i / candidates.size());
            Path file = candidates.get(i).file();
            if (!lengths.contains(file.toFile().length())) continue;
            for (String name :
                    namesByHash.getOrDefault(repository.fileHashes().get(file).hash(), List.of())) {
                if (!pathsByName.containsKey(name) || file.endsWith(name)) pathsByName.put(name, file);
            }
        }
        return pathsByName;
    }

    /** Points names at new files. A source that has moved is relocated whole, which also restores unannotated images. */
    public Manifest relink(Manifest manifest, Map<String, Path> pathsByName) {
        List<ImageSource> sources = new ArrayList<>(manifest.sources());
        sources.replaceAll(source -> Files.exists(source.path()) ? source : relocate(source, pathsByName));
        Map<Path, String> namesByPath = listNamesByPath(manifest, sources);
        Set<String> removedNames = new HashSet<>(manifest.removedNames());
        pathsByName.forEach((name, file) -> {
            String listedName = namesByPath.get(file);
            if (name.equals(listedName)) return;
            sources.add(new ImageSource(file, name));
            if (listedName != null
                    && repository.fileStore().findMetadata(listedName).isEmpty()) removedNames.add(listedName);
        });
        return manifest.with(List.copyOf(new LinkedHashSet<>(sources)), removedNames);
    }

    private static ImageSource relocate(ImageSource source, Map<String, Path> pathsByName) {
        String prefix = source.name().isEmpty() ? "" : source.name() + "/";
        for (Map.Entry<String, Path> image : pathsByName.entrySet()) {
            String name = image.getKey();
            Path file = image.getValue();
            if (name.equals(
                    source.name().isEmpty() ? NamedFile.of(source.path()).name() : source.name()))
                return new ImageSource(file, name);
            if (!name.startsWith(prefix) || !file.endsWith(name.substring(prefix.length()))) continue;
            Path root = file;
            for (var _ : file.getFileSystem().getPath(name.substring(prefix.length()))) root = Disk.getParent(root);
            return new ImageSource(root, source.name());
        }
        return source;
    }

    /** Lists all images in {@code sources}, removed ones included. */
    private Map<Path, String> listNamesByPath(Manifest manifest, List<ImageSource> sources) {
        Map<Path, String> namesByPath = new HashMap<>();
        ImageIndex.of(manifest.with(sources, Set.of()), directory, repository.fileStore())
                .imageFiles()
                .forEach(imageFile -> namesByPath.put(imageFile.file(), imageFile.name()));
        return namesByPath;
    }
}
