package figment.format.io;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread-safe supplier that computes its value on first use and caches it. */
public final class MemoizedSupplier<T> implements Supplier<T> {
    private final Supplier<T> delegate;
    private @Nullable T value;

    public MemoizedSupplier(Supplier<T> delegate) {
        this.delegate = delegate;
    }

    @Override
    public synchronized T get() {
        if (value == null) value = delegate.get();
        return value;
    }
}
