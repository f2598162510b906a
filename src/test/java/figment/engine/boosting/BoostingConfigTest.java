package figment.engine.boosting;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoostingConfigTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | 6 | 0.5 | 0 | 1 |    64 |  2 | 2 | 8 | maxTreeCount must be in [1, 5000], but is 0
            4 | 7 | 0.5 | 0 | 1 |    64 |  2 | 2 | 8 | treeDepth must be in [1, 6], but is 7
            4 | 6 | NaN | 0 | 1 |    64 |  2 | 2 | 8 | learningRate must be in (0, 1], but is NaN
            4 | 6 | 0.5 | 2 | 1 |    64 |  2 | 2 | 8 | learningRateDecay must be in [0, 1], but is 2.0
            4 | 6 | 0.5 | 0 | 0 |    64 |  2 | 2 | 8 | l2Regularization must be positive and finite, but is 0.0
            4 | 6 | 0.5 | 0 | 1 |     0 |  2 | 2 | 8 | batchSize must be in [1, 32768], but is 0
            4 | 6 | 0.5 | 0 | 1 |    64 | 65 | 2 | 8 | batchCount must be in [1, 64], but is 65
            4 | 6 | 0.5 | 0 | 1 |    64 |  2 | 3 | 8 | leafBatchCount must be in [1, 2], but is 3
            4 | 6 | 0.5 | 0 | 1 | 32768 |  8 | 8 | 8 | leafBatchCount * batchSize must be in [1, 262143], but is 262144
            4 | 6 | 0.5 | 0 | 1 |    64 |  2 | 2 | 1 | featurePoolSize must be in [2, 512], but is 1
            """)
    void rejectsParameterOutsideItsRange(
            int maxTreeCount,
            int treeDepth,
            float learningRate,
            float learningRateDecay,
            float l2Regularization,
            int batchSize,
            int batchCount,
            int leafBatchCount,
            int featurePoolSize,
            String expectedMessage) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new BoostingConfig(
                        maxTreeCount,
                        treeDepth,
                        learningRate,
                        learningRateDecay,
                        l2Regularization,
                        batchSize,
                        batchCount,
                        leafBatchCount,
                        featurePoolSize))
                .withMessage(expectedMessage);
    }
}
