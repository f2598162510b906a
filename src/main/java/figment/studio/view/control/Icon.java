package figment.studio.view.control;

import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;

/** The studio's icons, as SVG paths. An icon font would be unpacked and loaded at every startup, adding about 10%. */
public enum Icon {
    BRUSH(
            Kind.SOLID,
            "M15.4 2.6L8.6 8.6l.8.8zM6.4 11.4c-1.4-.4-2.3.5-2.5 1.8c-.1.8-.6 1.4-1.3 1.7c2.2 1 5 .3 4.5-2.7z"),
    ERASER(Kind.OUTLINE, "M6.5 15L2.5 11L10.5 3l5 5l-7 7zM6 7.5l5 5M8.5 15H15"),
    BOX(Kind.OUTLINE, "M3 5V3h2M8 3h2M13 3h2v2M15 8v2M15 13v2h-2M10 15H8M5 15H3v-2M3 10V8"),
    LASSO(
            Kind.OUTLINE,
            "M4.2 10.4A6.5 4.5 0 1 1 7.4 11.7M4 12a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0-3.2 0M5.6 13.6q.3 1.8-1.6 2.4"),
    FILL(Kind.OUTLINE, "M7.5 4L13 9.5L7.5 15L2 9.5zM5.5 2l2 2M2.5 9.5h10M15.3 12.6l.8 1.5a.9.9 0 1 1-1.6 0z"),
    GRID(Kind.OUTLINE, "M3 3h12v12H3zM7 3v12M11 3v12M3 7h12M3 11h12"),
    RULER(Kind.OUTLINE, "M2 12L12 2l4 4L6 16zM4.7 9.3l1.5 1.5M7 7l1.5 1.5M9.3 4.7l1.5 1.5"),
    UNDO(Kind.OUTLINE, "M6.5 3.5L3 7l3.5 3.5M3 7h8a3.75 3.75 0 0 1 0 7.5H8"),
    REDO(Kind.OUTLINE, "M11.5 3.5L15 7l-3.5 3.5M15 7H7a3.75 3.75 0 0 0 0 7.5h3"),
    EYE(Kind.OUTLINE, "M1.5 9Q4.5 4 9 4t7.5 5Q13.5 14 9 14T1.5 9zM7 9a2 2 0 1 0 4 0a2 2 0 1 0-4 0"),
    LEFT_PANEL(Kind.OUTLINE, "M2 3h14v12H2zM6 3v12M4.7 3v12M3.3 3v12"),
    BOTTOM_PANEL(Kind.OUTLINE, "M2 3h14v12H2zM2 11h14M2 12.3h14M2 13.7h14"),
    RIGHT_PANEL(Kind.OUTLINE, "M2 3h14v12H2zM12 3v12M13.3 3v12M14.7 3v12"),
    FILTER(Kind.OUTLINE, "M3 5h12M5.5 9h7M7.5 13h3"),
    CHECK(Kind.OUTLINE, "M3.5 9.5L7 13l8-8"),
    DOUBLE_CHECK(Kind.OUTLINE, "M1.5 9.5L5 13l8-8M9 12.5l.5.5l7.5-7.5"),
    CROSS(Kind.OUTLINE, "M4.5 4.5l9 9m0-9l-9 9"),
    LEFT(Kind.OUTLINE, "M11 4.5L6.5 9l4.5 4.5"),
    RIGHT(Kind.OUTLINE, "M7 4.5L11.5 9L7 13.5"),
    DIRECTORY(Kind.OUTLINE, "M2 4h5l1.5 2H16v8H2z"),
    IMAGE(Kind.OUTLINE, "M3 3h12v12H3zM3 13l4-4l3 3l2-2l3 3M11.3 6.3h.4"),
    PIN(Kind.SOLID, "M6 2.5h6M7 2.5V8l-2 2.5h8L11 8V2.5zM9 10.5V16"),
    PLAY(Kind.SOLID, "M6 4.5v9L13.5 9z"),
    PAUSE(Kind.SOLID, "M5.5 4.5H7v9H5.5zM11 4.5h1.5v9H11z"),
    STEP_BACK(Kind.SOLID, "M5 5v8M13 5.5v7L8 9z"),
    STEP_FORWARD(Kind.SOLID, "M13 5v8M5 5.5v7L10 9z"),
    REPEAT(Kind.OUTLINE, "M4 8V5h11M12.5 2.5L15 5l-2.5 2.5M14 10v3H3M5.5 10.5L3 13l2.5 2.5"),
    RESTART(Kind.OUTLINE, "M3.5 10A5.6 5.6 0 1 0 4.6 5.8L3.5 7M3.5 3.5V7H7"),
    FILM(Kind.OUTLINE, "M2 3h14v12H2zM5.5 3v12M12.5 3v12M2 7h3.5M2 11h3.5M12.5 7H16M12.5 11H16"),
    CHECKED_BOX(Kind.OUTLINE, "M3 3h12v12H3zM6 9l2.2 2.2L12.2 7"),
    EMPTY_BOX(Kind.OUTLINE, "M3 3h12v12H3z"),
    ERROR(Kind.OUTLINE, "M2 9a7 7 0 1 0 14 0A7 7 0 1 0 2 9M9 5.5v4M9 12.3v.2"),
    WARNING(Kind.OUTLINE, "M9 2.5L16.3 15H1.7zM9 7.5v3M9 12.7v.1"),
    TO_DO(Kind.SMALL, "M1.7 6.5a4.8 4.8 0 1 0 9.6 0a4.8 4.8 0 1 0-9.6 0"),
    ACCEPTED(Kind.SMALL, TO_DO.path + "M4.4 6.7l1.5 1.5l2.8-3"),
    SKIPPED(Kind.SMALL, TO_DO.path + "M4.4 6.5h4.2"),
    STALE(Kind.SMALL, TO_DO.path + "M6.5 4v2.7l1.7 1"),
    PROBLEM(Kind.SMALL, TO_DO.path + "M6.5 4v2.8M6.5 8.9v.1"),
    BULK_ACCEPTED(Kind.SMALL, "M1 7l2.5 2.5L9 4M6.7 9.2l.3.3L12.2 4.3"),
    EDITED(Kind.SMALL, "M2 11V8.7L8.7 2L11 4.3L4.3 11z");

    private final Kind kind;
    private final String path;

    Icon(Kind kind, String path) {
        this.kind = kind;
        this.path = path;
    }

    /** Creates a node for this icon, colored by the CSS property {@code -figment-icon}. */
    public Region createNode() {
        SVGPath shape = new SVGPath();
        shape.setContent(path);
        Region node = new Region();
        node.setShape(shape);
        node.setScaleShape(false);
        node.setCenterShape(false);
        node.setMinSize(kind.size, kind.size);
        node.setPrefSize(kind.size, kind.size);
        node.setMaxSize(kind.size, kind.size);
        node.getStyleClass().addAll("icon", kind.styleClass);
        return node;
    }

    private enum Kind {
        OUTLINE(18, "outline"),
        SOLID(18, "solid"),
        SMALL(13, "small-icon");

        final int size;
        final String styleClass;

        Kind(int size, String styleClass) {
            this.size = size;
            this.styleClass = styleClass;
        }
    }
}
