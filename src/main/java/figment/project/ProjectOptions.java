package figment.project;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.PageChannelSelection;

/** The project-wide options: the class name, the method and its settings, the page and channel to read, and the scope of strokes. */
public record ProjectOptions(
        String className, Method method, Settings settings, PageChannelSelection selection, StrokeScope strokeScope) {
    public static final ProjectOptions DEFAULT = new ProjectOptions(
            "object", Method.DEFAULT, Settings.DEFAULT, PageChannelSelection.UNSPECIFIED, StrokeScope.AUTOMATIC);

    public ProjectOptions withClassName(String name) {
        return new ProjectOptions(name, method, settings, selection, strokeScope);
    }

    public ProjectOptions withMethod(Method value) {
        return new ProjectOptions(className, value, settings, selection, strokeScope);
    }

    public ProjectOptions withSettings(Settings value) {
        return new ProjectOptions(className, method, value, selection, strokeScope);
    }

    public ProjectOptions withSelection(PageChannelSelection value) {
        return new ProjectOptions(className, method, settings, value, strokeScope);
    }

    public ProjectOptions withStrokeScope(StrokeScope value) {
        return new ProjectOptions(className, method, settings, selection, value);
    }
}
