package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;

/** The toolbar above the canvas. */
public final class Toolbar extends HBox {
    /** Toolbar sections, from left to right. */
    public enum Section {
        BRUSHES,
        AREA_TOOLS,
        OTHER_TOOLS,
        TOOL_OPTIONS,
        HISTORY,
        VIEW,
        REVIEW
    }

    private final HBox[] groups = new HBox[Section.values().length];

    Toolbar() {
        getStyleClass().add("toolbar");
        setAccessibleRole(AccessibleRole.TOOL_BAR);
        for (Section section : Section.values()) {
            HBox group = new HBox();
            group.getStyleClass().add("group");
            groups[section.ordinal()] = group;
            if (section == Section.HISTORY) getChildren().add(new Spacer());
            getChildren().add(group);
        }
    }

    public void add(Section section, Node... controls) {
        HBox group = groups[section.ordinal()];
        boolean startsSide = section == Section.BRUSHES || section == Section.HISTORY;
        if (group.getChildren().isEmpty() && !startsSide) group.getChildren().add(new Separator(Orientation.VERTICAL));
        group.getChildren().addAll(controls);
    }
}
