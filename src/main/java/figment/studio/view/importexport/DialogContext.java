package figment.studio.view.importexport;

import figment.studio.task.TaskScheduler;
import figment.studio.view.window.FileDialogs;
import javafx.stage.Window;

/** Dependencies common to the import and export dialogs. */
record DialogContext(Window owner, FileDialogs fileDialogs, TaskScheduler scheduler) {}
