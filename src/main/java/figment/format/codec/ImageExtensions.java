package figment.format.codec;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Classifies file name extensions as supported image formats or as formats that need conversion. */
public final class ImageExtensions {
    private static final Set<String> SUPPORTED_EXTENSIONS =
            Set.of("jpg", "jpeg", "jpe", "jfif", "png", "tif", "tiff", "btf", "webp", "bmp", "gif");

    private ImageExtensions() {}

    /** Returns the lowercase extension without its dot, or an empty string. */
    public static String getExtension(String name) {
        return name.substring(Math.min(name.length(), removeExtension(name).length() + 1))
                .toLowerCase(Locale.ROOT);
    }

    public static String removeExtension(String name) {
        int dotIndex = name.lastIndexOf('.');
        return dotIndex > name.lastIndexOf('/') + 1 ? name.substring(0, dotIndex) : name;
    }

    public static boolean isImage(String name) {
        return SUPPORTED_EXTENSIONS.contains(getExtension(name));
    }

    /** Returns conversion instructions if {@code extension} is a known but unsupported image format. */
    public static Optional<String> findConversionAdvice(String extension) {
        return UnsupportedFormats.findAdvice(extension);
    }
}
