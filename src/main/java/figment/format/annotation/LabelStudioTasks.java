package figment.format.annotation;

import figment.format.codec.ImageExtensions;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Identifies the image of a task in Label Studio's JSON and JSON-MIN exports. */
public final class LabelStudioTasks {
    private LabelStudioTasks() {}

    /** Returns the task's only value that is an image URL. Its key is chosen by the user. */
    public static Optional<String> findImagePath(JsonNode task) {
        List<String> paths = (task.has("data") ? task.path("data") : task)
                .valueStream()
                .filter(JsonNode::isString)
                // Local storage has URLs like /data/local-files/?d=PATH; other queries are signatures.
                .map(value -> value.asString().replaceFirst("^.*\\?d=", "").replaceFirst("\\?.*", ""))
                .map(url -> decodePercentEscapes(url).replace('\\', '/'))
                .filter(ImageExtensions::isImage)
                .toList();
        return paths.size() == 1 ? Optional.of(paths.getFirst()) : Optional.empty();
    }

    /** Removes the random prefix that an upload gets, unless one of the file names in {@code imageNames} has it. */
    public static String toImageName(String path, Set<String> imageNames) {
        int nameStart = path.lastIndexOf('/') + 1;
        String name = path.substring(nameStart);
        // The directory of an upload is the project's id, and not one of the user's.
        String directory = path.contains("/upload/") ? "" : path.substring(0, nameStart);
        return directory + (imageNames.contains(name) ? name : name.replaceFirst("^\\p{XDigit}{8}-", ""));
    }

    private static String decodePercentEscapes(String url) {
        return URLDecoder.decode(
                url.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
