package figment.project.storage;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.PixelCalibration;
import figment.format.io.Json;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.image.Size;
import figment.project.AnnotationStatus;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The content of an image's file in {@code state/}. Writing it commits a save.
 *
 * @param revision the number of saves, which is also part of the names of this save's staged files
 * @param imageName the image's name, only if it is too long for this file's name
 * @param imageHash the SHA-256 of the image that was annotated
 * @param imageLength that image's length in bytes
 * @param acceptedStatus how the mask in {@code masks/} was accepted, if there is one
 * @param confidence the model's expected IoU for that mask, if it was accepted in bulk
 */
public record AnnotationMetadata(
        @JsonProperty("version") int version,
        @JsonProperty("revision") int revision,
        @JsonProperty("image") @Nullable String imageName,
        @JsonProperty("hash") String imageHash,
        @JsonProperty("bytes") long imageLength,
        @JsonProperty("size") Size size,
        @JsonProperty("state") AnnotationStatus status,
        @JsonProperty("accepted") @Nullable AnnotationStatus acceptedStatus,
        @JsonProperty("confidence") @Nullable Double confidence,
        @JsonProperty("strokes") boolean hasStrokes,
        @JsonProperty("draft") boolean hasDraft,
        @JsonProperty("pins") List<PinJson> pins,
        @JsonProperty("scale") @Nullable PixelCalibration calibration) {
    static final int VERSION = 1;
    static final long MAX_BYTES = 16L << 20;

    public AnnotationMetadata {
        if (version != VERSION)
            throw new IllegalArgumentException("'version' must be " + VERSION + ", but is " + version);
        Json.requireKey(imageHash, "hash");
        Json.requireKey(size, "size");
        Json.requireKey(pins, "pins").forEach(pin -> Json.requireKey(pin, "pins"));
        if (Json.requireKey(status, "state").isAccepted()
                ? acceptedStatus != status
                : acceptedStatus != null && !acceptedStatus.isAccepted()) {
            throw new IllegalArgumentException(
                    "'accepted' is " + acceptedStatus + ", which is inconsistent with 'state' " + status);
        }
    }

    /** Returns the accepted mask's status if there is one and the image is not skipped, or else {@link #status}. */
    AnnotationStatus getEffectiveStatus() {
        return acceptedStatus == null || status == AnnotationStatus.SKIPPED ? status : acceptedStatus;
    }

    OptionalDouble getBulkConfidence() {
        return confidence == null ? OptionalDouble.empty() : OptionalDouble.of(confidence);
    }

    AnnotationMetadata withCalibration(@Nullable PixelCalibration value) {
        return new AnnotationMetadata(
                version,
                revision,
                imageName,
                imageHash,
                imageLength,
                size,
                status,
                acceptedStatus,
                confidence,
                hasStrokes,
                hasDraft,
                pins,
                value);
    }

    /** Returns the form that is kept in memory for every image. */
    AnnotationMetadata withoutPins() {
        return new AnnotationMetadata(
                version,
                revision,
                imageName,
                imageHash,
                imageLength,
                size,
                status,
                acceptedStatus,
                confidence,
                hasStrokes,
                hasDraft,
                List.of(),
                calibration);
    }

    /** A pin: its rectangle in pixels, and its square mask patch in row-major order. */
    record PinJson(
            @JsonProperty("x") int x,
            @JsonProperty("y") int y,
            @JsonProperty("width") int width,
            @JsonProperty("height") int height,
            @JsonProperty("mask") float[] mask) {
        private static final int MAX_COORDINATE = 1 << 20;

        PinJson {
            int side = computeSide(Json.requireKey(mask, "mask"));
            boolean isValid = side > 0 && side * side == mask.length && width > 0 && height > 0;
            for (int number : new int[] {x, y, width, height})
                isValid &= number > -MAX_COORDINATE && number < MAX_COORDINATE;
            for (float value : mask) isValid &= Float.isFinite(value);
            if (!isValid)
                throw new IllegalArgumentException(
                        "a pin must have a positive size and a square, finite mask, but has size " + width + "x"
                                + height + " and " + mask.length + " mask values");
        }

        static PinJson of(PatchConstraint pin) {
            BoundingBox area = pin.area();
            return new PinJson(
                    area.x(), area.y(), area.width(), area.height(), pin.mask().values());
        }

        PatchConstraint toPin(Size storedSize, Size currentSize) {
            return new PatchConstraint(
                    new BoundingBox(x, y, width, height).rescale(storedSize, currentSize),
                    new Patch(computeSide(mask), 1, mask));
        }

        private static int computeSide(float[] mask) {
            return (int) Math.sqrt(mask.length);
        }
    }
}
