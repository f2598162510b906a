package figment.format.io;

import com.fasterxml.jackson.annotation.JsonInclude;
import figment.format.Disk;
import figment.format.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes records as JSON. Input may be UTF-8, UTF-16 or UTF-32, with or without a byte order mark. */
public final class Json {
    /** A labelme file embeds its whole image as one Base64 string. */
    private static final int MAX_STRING_LENGTH = 1 << 28;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_STRING_LENGTH)
                            .build())
                    .build())
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .defaultPrettyPrinter(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n")))
            .build();

    private Json() {}

    /**
     * Deserializes a file of at most {@code maxBytes}. Record constructors reject invalid values with
     * {@link IllegalArgumentException}, whose message is passed on to the user.
     */
    public static <T> T read(Path file, Class<T> type, long maxBytes) {
        return parse(file, maxBytes, in -> MAPPER.readValue(in, type));
    }

    private static <T> T parse(Path file, long maxBytes, Function<InputStream, @Nullable T> parser) {

        if (Disk.getFileSize(Disk.requireRegularFile(file)) > maxBytes) {
            throw new FileException(file, "is larger than the limit of " + (maxBytes >> 20) + " MB");
        }
        try (InputStream in = Files.newInputStream(file)) {
            T value = parser.apply(in);
            if (value == null) throw new FileException(file, "is corrupt: its root value is null");
            return value;
        } catch (IOException e) {
            throw new FileException(file, e);
        } catch (JacksonException e) {
            throw new FileException(file, "is corrupt" + formatLocation(e.getLocation()) + ": " + describeError(e), e);
        } catch (OutOfMemoryError _) {
            throw FileException.outOfMemory(file);
        }
    }

    /** Serializes {@code value} with indentation and LF line endings on every platform. */
    public static Disk.Content toPrettyContent(Object value) {
        return out -> {
            out.write(MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
            out.write('\n');
        };
    }

    /** Serializes {@code value} without whitespace. */
    public static Disk.Content toCompactContent(Object value) {
        return out -> MAPPER.writeValue(out, value);
    }

    /**
     * Returns {@code value}, or throws if it is null. Jackson passes null to a record constructor for a missing key.
     */
    public static <T> T requireKey(@Nullable T value, String key) {
        if (value == null) throw new IllegalArgumentException("'" + key + "' is missing");
        return value;
    }

    private static String formatLocation(@Nullable TokenStreamLocation location) {
        return location == null || location.getLineNr() < 1 ? "" : " at line " + location.getLineNr();
    }

    private static String describeError(JacksonException exception) {
        if (exception.getOriginalMessage().startsWith("Invalid UTF-8"))
            return "its text is not UTF-8; save it with UTF-8 encoding";
        if (exception.getOriginalMessage().startsWith("Non-standard token"))
            return "it has NaN or Infinity where a finite number is required";
        if (exception.getOriginalMessage().startsWith("No content to map")) return "it is empty";
        if (!(exception instanceof DatabindException)) return "it is not valid JSON";
        if (exception.getCause() instanceof IllegalArgumentException validationError
                && !(validationError instanceof NumberFormatException)) {
            return Objects.toString(validationError.getMessage());
        }
        String key = exception.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        return key.isEmpty() ? "its root value has the wrong type" : "'" + key + "' has a value of the wrong type";
    }
}
