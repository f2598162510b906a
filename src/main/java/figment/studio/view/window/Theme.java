package figment.studio.view.window;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import figment.studio.model.DisplaySettings;
import java.util.Objects;
import javafx.application.Application;
import javafx.css.PseudoClass;
import javafx.scene.Scene;

/** Applies the dark or light AtlantaFX Primer theme and the studio's own style sheets. */
public final class Theme {
    private static final PseudoClass LIGHT = PseudoClass.getPseudoClass("light");

    private Theme() {}

    /** Call before creating the first control, which would otherwise load JavaFX's default theme unnecessarily. */
    public static void load(UserPreferences preferences) {
        load(preferences.getBoolean("dark", true));
    }

    private static void load(boolean dark) {
        String stylesheet = (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheetBSS();
        if (!Objects.equals(stylesheet, Application.getUserAgentStylesheet()))
            Application.setUserAgentStylesheet(stylesheet);
    }

    static void apply(Scene scene, DisplaySettings display, UserPreferences preferences) {
        scene.getStylesheets()
                .addAll(getStylesheetUrl("studio"), getStylesheetUrl("viewers"), getStylesheetUrl("tour"));
        display.darkThemeProperty().set(preferences.getBoolean("dark", true));
        display.darkThemeProperty().subscribe(dark -> {
            load(dark);
            scene.getRoot().pseudoClassStateChanged(LIGHT, !dark);
            preferences.put("dark", dark);
        });
    }

    private static String getStylesheetUrl(String name) {
        return Objects.requireNonNull(Theme.class.getResource("/figment/studio/" + name + ".css"))
                .toExternalForm();
    }
}
