package figment.kernel;

/**
 * Loads the Vector API module. Starting the JVM with an incubator module disables ahead-of-time class linking and
 * prints a warning. The launchers therefore omit the module, and export {@code jdk.internal.module} so that this class
 * can load it.
 */
final class VectorModule {
    private static final String MODULE_NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** Returns whether the module is available, loading it if necessary. Logs a warning if it is not. */
    static boolean load() {
        if (ModuleLayer.boot().findModule(MODULE_NAME).isPresent()) return true;
        try {
            // Vector intrinsics require the boot class loader, and no public API adds a module to it.
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE_NAME);
            return true;
        } catch (ReflectiveOperationException _) {
            System.getLogger("figment")
                    .log(
                            System.Logger.Level.WARNING,
                            "Module " + MODULE_NAME + " is not available; using scalar kernels, which give the same"
                                    + " results but are several times slower. Start Java with --add-modules "
                                    + MODULE_NAME + ".");
            return false;
        }
    }
}
