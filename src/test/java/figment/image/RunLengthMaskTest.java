package figment.image;

import static org.assertj.core.api.Assertions.assertThat;

import boofcv.struct.image.GrayU8;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RunLengthMaskTest {
    @Test
    void stridedReadMatchesDenseMask() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            GrayU8 pixels = new GrayU8(1 + random.nextInt(12), 1 + random.nextInt(12));
            double density = random.nextInt(5) / 4.0;
            for (int i = 0; i < pixels.data.length; i++)
                pixels.data[i] = (byte) (random.nextDouble() < density ? 255 : 0);
            RunLengthMask encoded = RunLengthMask.of(Mask.where(Plane.of(pixels)));
            assertThat(encoded.toGrayU8().data).isEqualTo(pixels.data);

            int x = random.nextInt(pixels.width);
            int y = random.nextInt(pixels.height);
            int step = 1 + random.nextInt(3);
            byte[] actual = new byte[Math.ceilDiv(pixels.width - x, step)];
            encoded.read(x, y, step, actual.length, actual, 0);
            for (int i = 0; i < actual.length; i++) assertThat(actual[i] & 0xFF).isEqualTo(pixels.get(x + i * step, y));
        }
    }
}
