package figment.format.annotation;

import java.text.Normalizer;
import java.util.function.Consumer;

/**
 * One shape of an image's annotation, in any format.
 *
 * @param instanceKey shapes with equal keys are parts of one instance
 * @param layer shapes in higher layers cover those in lower ones; within a layer, the selected class covers the others
 * @param painter paints the shape, or throws {@link IllegalArgumentException} if its geometry is invalid
 */
record AnnotatedShape(Kind kind, String className, Object instanceKey, int layer, Consumer<InstanceRaster> painter) {
    /** The class name, or its first word, of shapes that have no class. */
    static final String UNCLASSIFIED = "unclassified";

    enum Kind {
        /** The area of an instance. */
        AREA,
        /** An instance whose area the file does not give in a readable form. */
        MISSING_AREA,
        /** A point, line or text, which has no area. */
        MARKER,
        /** An area with the ignore label. */
        IGNORED_AREA,
        /** An area that is explicitly background. */
        BACKGROUND_AREA
    }

    AnnotatedShape {
        className = normalizeClassName(className);
    }

    /** Makes names equal that look equal: without surrounding whitespace, and in Unicode NFC. */
    static String normalizeClassName(String name) {
        return name.isBlank() ? UNCLASSIFIED : Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
    }

    /** Creates an instance that consists of one area. */
    static AnnotatedShape createArea(String className, Consumer<InstanceRaster> painter) {
        return new AnnotatedShape(Kind.AREA, className, new Object(), 0, painter);
    }

    /** Creates an instance that fails its image with {@code problem} if its class is selected. */
    static AnnotatedShape createMissingArea(String className, String problem) {
        return new AnnotatedShape(Kind.MISSING_AREA, className, new Object(), 0, _ -> {
            throw new IllegalArgumentException(problem);
        });
    }

    static AnnotatedShape createMarker(String className) {
        return new AnnotatedShape(Kind.MARKER, className, new Object(), 0, _ -> {});
    }

    boolean isInstance() {
        return kind == Kind.AREA || kind == Kind.MISSING_AREA;
    }
}
