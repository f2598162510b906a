package figment.format.codec;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.BoundingBox;
import figment.image.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrientationTest {
    @ParameterizedTest
    @EnumSource
    void storedBoxContainsExactlyThePixelsThatMapIntoUprightBox(Orientation orientation) {
        Size uprightSize = new Size(9, 6);
        BoundingBox uprightBox = new BoundingBox(1, 3, 5, 2);
        BoundingBox storedBox = orientation.toStoredBox(uprightBox, uprightSize);
        for (int y = 0; y < orientation.transformSize(uprightSize).height(); y++) {
            for (int x = 0; x < orientation.transformSize(uprightSize).width(); x++) {
                int index = orientation.getUprightIndex(x, y, uprightSize);
                assertThat(storedBox.contains(x, y))
                        .isEqualTo(uprightBox.contains(index % uprightSize.width(), index / uprightSize.width()));
            }
        }
    }
}
