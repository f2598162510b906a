package figment.project.storage;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.Png;
import figment.image.Photo;
import java.io.File;
import java.nio.file.Files;

/** A disk cache of thumbnails, keyed by image name, byte length and modification time. */
public final class ThumbnailCache {
    private static final int MAX_SIDE = 192;

    private ThumbnailCache() {}

    public static Photo get(NamedFile imageFile, PageChannelSelection selection, ProjectDirectory projectDirectory) {
        File file = imageFile.file().toFile();
        String key =
                Disk.computeHash(imageFile.name() + " " + file.length() + " " + file.lastModified() + " " + selection);
        String cacheName =
                ProjectDirectory.CACHE + "/thumbnails/" + key.substring(0, 2) + "/" + key.substring(2, 32) + ".png";
        try {
            return downsample(ImageFile.read(projectDirectory.resolve(cacheName)));
        } catch (FileException _) {
            Photo thumbnail = downsample(ImageFile.readPreview(imageFile.file(), selection, MAX_SIDE));
            if (Files.exists(projectDirectory.getManifestFile())) writeToCache(thumbnail, cacheName, projectDirectory);
            return thumbnail;
        }
    }

    private static Photo downsample(Photo image) {
        double factor =
                (double) MAX_SIDE / Math.max(image.size().width(), image.size().height());
        return factor < 1 ? image.resize(image.size().scale(factor)) : image;
    }

    private static void writeToCache(Photo thumbnail, String cacheName, ProjectDirectory projectDirectory) {
        try {
            Disk.write(projectDirectory.resolveForWriting(cacheName), Png.rgb(thumbnail));
        } catch (FileException _) {
            return; // The cache is optional.
        }
    }
}
