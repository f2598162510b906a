package figment.studio.view.window;

import figment.image.Photo;
import figment.image.Size;
import figment.project.Project;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.PatchView;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * Loads thumbnails one at a time in the background into an LRU cache. A request is dropped if its view is reused before
 * loading starts.
 *
 * @param <K> thumbnail key
 */
public final class ThumbnailLoader<K> {
    private static final int MAX_CACHED_PIXELS = 8_000_000;

    /** Thumbnails have twice the displayed resolution, for HiDPI screens. */
    private static final int RENDER_SCALE = 2;

    private final StudioModel model;
    private final Size frameSize;
    private final BiFunction<Project, K, Photo> source;
    private final SerialTaskQueue loadQueue;
    private final SequencedMap<K, Optional<Image>> cache = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<ImageView, K> pendingViews = new LinkedHashMap<>();

    /**
     * @param frameSize display size that thumbnails are fitted into
     * @param source loads the image for a key; called on a worker thread
     */
    public ThumbnailLoader(
            StudioModel model, TaskScheduler scheduler, Size frameSize, BiFunction<Project, K, Photo> source) {
        this.model = model;
        this.frameSize = frameSize;
        this.source = source;
        loadQueue = scheduler.createBackgroundQueue();
        model.projectProperty().subscribe((_, _) -> {
            loadQueue.cancel();
            cache.clear();
            pendingViews.clear();
        });
        loadQueue.busyProperty().subscribe((_, _) -> loadNext());
    }

    /** Wraps {@code view} in a pane of the frame size. */
    public StackPane createFrame(ImageView view) {
        view.setFitWidth(frameSize.width());
        view.setFitHeight(frameSize.height());
        view.setPreserveRatio(true);
        StackPane frame = new StackPane(view);
        frame.getStyleClass().add("thumbnail");
        frame.setMinSize(frameSize.width(), frameSize.height());
        frame.setMaxSize(frameSize.width(), frameSize.height());
        return frame;
    }

    /** Shows the thumbnail for {@code key} in {@code view} once it is loaded, replacing the view's pending request. */
    public void loadInto(@Nullable K key, ImageView view) {
        pendingViews.remove(view);
        view.setImage(cache.getOrDefault(key, Optional.empty()).orElse(null));
        if (key == null || cache.containsKey(key)) return;
        pendingViews.put(view, key);
        loadNext();
    }

    private void loadNext() {
        if (loadQueue.busyProperty().get() || pendingViews.isEmpty()) return;
        K key = pendingViews.values().iterator().next();
        // An unreadable image gets a blank thumbnail. The error is reported when the image is opened.
        model.projectProperty()
                .getValue()
                .ifPresent(project -> loadQueue.submit(
                        _ -> toThumbnail(source.apply(project, key)),
                        image -> onLoaded(key, Optional.of(image)),
                        _ -> onLoaded(key, Optional.empty())));
    }

    private void onLoaded(K key, Optional<Image> image) {
        cache.put(key, image);
        if (cache.size() * frameSize.scale(RENDER_SCALE).area() > MAX_CACHED_PIXELS) cache.pollFirstEntry();
        pendingViews.forEach((view, requestedKey) -> {
            if (requestedKey.equals(key)) view.setImage(image.orElse(null));
        });
        pendingViews.values().removeIf(key::equals);
    }

    private Image toThumbnail(Photo image) {
        double fitScale = Math.min(
                (double) frameSize.width() / image.size().width(),
                (double) frameSize.height() / image.size().height());
        return PatchView.toFxImage(image.resize(image.size().scale(Math.min(1, RENDER_SCALE * fitScale))));
    }
}
