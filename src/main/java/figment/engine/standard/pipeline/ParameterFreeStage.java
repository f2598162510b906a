package figment.engine.standard.pipeline;

import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import java.util.List;
import java.util.Optional;

/** A stage with no trained parameters, which is therefore its own factory. */
public interface ParameterFreeStage extends PipelineStage, PipelineStage.Factory {
    @Override
    default List<String> getChannelNames() {
        return List.of();
    }

    @Override
    default double getTrainingCost() {
        return 0;
    }

    @Override
    default Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
        return Optional.of(this);
    }

    @Override
    default void save(ModelArchive archive) {}

    @Override
    default PipelineStage load(ModelArchive archive) {
        return this;
    }
}
