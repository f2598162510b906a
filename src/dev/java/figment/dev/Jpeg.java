package figment.dev;

import figment.image.Photo;
import figment.image.Size;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** Writes JPEG files for the repository's images, which would be several times larger as PNG. */
public final class Jpeg {
    private Jpeg() {}

    public static void write(Photo image, float quality, Path file) throws IOException {
        Size size = image.size();
        BufferedImage buffer = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_RGB);
        buffer.setRGB(0, 0, size.width(), size.height(), image.pixels(), 0, size.width());
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        ImageWriteParam options = writer.getDefaultWriteParam();
        options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        options.setCompressionQuality(quality);
        Files.deleteIfExists(file);
        try (ImageOutputStream output = ImageIO.createImageOutputStream(file.toFile())) {
            writer.setOutput(output);
            writer.write(null, new IIOImage(buffer, null, null), options);
        } finally {
            writer.dispose();
        }
    }
}
