package figment.job;

/** Receives the progress of a {@link Job}. It may be called from any thread. */
@FunctionalInterface
public interface ProgressListener {
    /** Discards all progress updates. */
    ProgressListener NONE = (_, _) -> {};

    /** Receives a user-facing description of the current activity and the completed fraction, in [0, 1]. */
    void onProgress(String activity, double fraction);
}
