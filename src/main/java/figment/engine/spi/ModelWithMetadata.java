package figment.engine.spi;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Settings;

/** A model that delegates its common properties to a {@link ModelMetadata}. */
public interface ModelWithMetadata extends Model {
    ModelMetadata metadata();

    @Override
    default Method method() {
        return metadata().method();
    }

    @Override
    default Settings settings() {
        return metadata().settings();
    }

    @Override
    default int exampleCount() {
        return metadata().exampleCount();
    }
}
