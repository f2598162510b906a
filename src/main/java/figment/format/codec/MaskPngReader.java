package figment.format.codec;

import figment.format.ImageFile;
import figment.format.PageChannelSelection;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Trimap;
import figment.job.Job;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Reads masks and trimaps in Figment's own unambiguous encoding: grayscale, with white foreground. */
public final class MaskPngReader {
    private MaskPngReader() {}

    public static Mask readMask(Path file) {
        DecodedRaster raster = ImageFile.readRaster(file, PageChannelSelection.UNSPECIFIED);
        return Mask.where(Plane.of(raster.size(), readGrayLevels(raster))).materialize(Job.serial());
    }

    public static Trimap readTrimap(Path file) {
        DecodedRaster raster = ImageFile.readRaster(file, PageChannelSelection.UNSPECIFIED);
        byte[] grayLevels = readGrayLevels(raster);
        for (int i = 0; i < grayLevels.length; i++) {
            int gray = grayLevels[i] & 0xFF;
            if (gray != Label.BACKGROUND.value() && gray != Label.OUTSIDE.value() && gray != Label.OBJECT.value())
                grayLevels[i] = (byte) Label.UNKNOWN.value();
        }
        return Trimap.of(Plane.of(raster.size(), grayLevels));
    }

    /** Falls back to the green channel, so that a file stays readable after an image editor saves it as RGB. */
    private static byte[] readGrayLevels(DecodedRaster raster) {
        return raster.getUprightGrayBytes().orElseGet(() -> toBytes(raster.readArgb(), argb -> argb >> 8));
    }

    public static byte[] toBytes(int[] values, IntUnaryOperator toByte) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) bytes[i] = (byte) toByte.applyAsInt(values[i]);
        return bytes;
    }
}
