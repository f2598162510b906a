package figment.dev.sample;

import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.TexturePaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.function.DoubleBinaryOperator;

/** An initially transparent ARGB canvas with a user-to-pixel transform. */
final class PaintCanvas {
    private final BufferedImage image;
    private final Graphics2D graphics;

    /** Computes a color for each pixel. */
    interface Shader {
        Color at(int x, int y);
    }

    PaintCanvas(Size size, AffineTransform toPixels) {
        image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_ARGB);
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        setTransform(toPixels);
    }

    /** Creates a canvas that covers {@code area} at {@code resolution} pixels per unit. */
    static PaintCanvas createCovering(Rectangle2D area, double resolution) {
        AffineTransform toPixels = AffineTransform.getScaleInstance(resolution, resolution);
        toPixels.translate(-area.getX(), -area.getY());
        return new PaintCanvas(new Size((int) area.getWidth(), (int) area.getHeight()).scale(resolution), toPixels);
    }

    void setTransform(AffineTransform toPixels) {
        graphics.setTransform(toPixels);
    }

    void fill(Shape shape, Paint paint) {
        graphics.setPaint(paint);
        graphics.fill(shape);
    }

    void fillRectangle(double x, double y, double width, double height, Paint paint) {
        fill(new Rectangle2D.Double(x, y, width, height), paint);
    }

    PaintCanvas shade(Shader shader) {
        int[] pixels = getPixels();
        for (int y = 0, i = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++)
                pixels[i++] = shader.at(x, y).getRGB();
        }
        return this;
    }

    /** Scales each pixel's brightness, and keeps its opacity. */
    PaintCanvas scaleBrightness(DoubleBinaryOperator brightness) {
        return shade((x, y) -> Colors.withOpacity(
                Colors.scaleBrightness(getColor(x, y), brightness.applyAsDouble(x, y)),
                (image.getRGB(x, y) >>> 24) / 255.0));
    }

    /** Composites a canvas of the same size over this one. */
    void drawLayer(PaintCanvas layer) {
        graphics.drawImage(layer.image, 0, 0, null);
    }

    /** Returns this canvas's blurred opacity in one color, as a shadow or glow. */
    PaintCanvas createBlurredCopy(Color color, double sigma, double strength) {
        GrayF32 depth = computeOpacity(sigma);
        return new PaintCanvas(getSize(), new AffineTransform())
                .shade((x, y) -> Colors.withOpacity(color, strength * depth.get(x, y)));
    }

    /** Adds sensor noise of {@code range} gray levels, and the color cast of a {@link Light}'s warmth. */
    Photo toNoisyImage(ValueNoise noiseSource, double range, double warmth) {
        shade((x, y) -> {
            Color color = getColor(x, y);
            double noise = range * (noiseSource.hashPixel(x, y) - 0.5);
            return Colors.of(
                    color.getRed() * (1 + 0.07 * warmth) + noise,
                    color.getGreen() + noise,
                    color.getBlue() * (1 - 0.1 * warmth) + noise);
        });
        return new Photo(getSize(), getPixels());
    }

    /** Returns the pixels whose opacity is at least one half. */
    Mask toMask() {
        GrayU8 coverage = new GrayU8(image.getWidth(), image.getHeight());
        int[] pixels = getPixels();
        for (int i = 0; i < pixels.length; i++) coverage.data[i] = (byte) (pixels[i] >>> 24);
        return Mask.where(Plane.of(coverage));
    }

    private Size getSize() {
        return new Size(image.getWidth(), image.getHeight());
    }

    Color getColor(int x, int y) {
        return new Color(getPixels()[y * image.getWidth() + x]);
    }

    /** The backing array, as {@code 0xAARRGGBB}. */
    int[] getPixels() {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }

    /** Returns each pixel's opacity, in [0, 1]. */
    GrayF32 computeOpacity() {
        GrayF32 opacity = new GrayF32(image.getWidth(), image.getHeight());
        int[] pixels = getPixels();
        for (int i = 0; i < pixels.length; i++) opacity.data[i] = (pixels[i] >>> 24) / 255f;
        return opacity;
    }

    GrayF32 computeOpacity(double sigma) {
        return BlurImageOps.gaussian(computeOpacity(), null, sigma, -1, null);
    }

    /** Returns this canvas as a texture that is stretched over {@code area}. */
    Paint toPaint(Rectangle2D area) {
        return new TexturePaint(image, area);
    }
}
