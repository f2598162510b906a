package figment.studio.view.control;

/** The menus of the menu bar, from left to right. */
public enum MenuName {
    FILE("_File"),
    EDIT("_Edit"),
    TOOLS("_Tools"),
    VIEW("_View"),
    ITERATIONS("_Iterations"),
    TRAIN("T_rain"),
    HELP("_Help");

    final String title;

    MenuName(String title) {
        this.title = title;
    }
}
