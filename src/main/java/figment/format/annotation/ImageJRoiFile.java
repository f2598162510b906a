package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.codec.ImageExtensions;
import figment.image.BoundingBox;
import figment.image.Size;
import ij.gui.PolygonRoi;
import ij.gui.Roi;
import ij.io.RoiDecoder;
import ij.process.FloatPolygon;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Reads an ImageJ {@code .roi} file or a ROI Manager ZIP archive. ImageJ decodes and rasterizes each ROI, so the pixels
 * are those that it measures. A ROI's group is its class.
 */
final class ImageJRoiFile {
    private static final int MAX_TOTAL_BYTES = 256 << 20;
    private static final int HEADER_BYTES = 64;
    private static final int MIN_GROUP_VERSION = 228;

    /** ImageJ allocates a ROI's whole bounding box, which may exceed the image by this factor in area. */
    private static final int MAX_BOUNDS_AREA_RATIO = 16;

    private final Path path;
    private final StackPlaneFilter planeFilter = new StackPlaneFilter();
    private int remainingBytes = MAX_TOTAL_BYTES;

    private ImageJRoiFile(Path path) {
        this.path = path;
    }

    static ImageShapes parse(NamedFile file, Reading reading) {
        ImageJRoiFile reader = new ImageJRoiFile(Disk.requireRegularFile(file.file()));
        try {
            if (ImageExtensions.getExtension(file.name()).equals("zip")) reader.readArchive();
            else reader.readRoi(Files.newInputStream(file.file()), Disk.getFileName(file.file()));
        } catch (ZipException e) {
            throw new FileException(file.file(), "is corrupt: it is not a valid ZIP archive", e);
        } catch (IOException e) {
            throw new FileException(file.file(), e);
        }
        return new ImageShapes(file, 0, 0, reader.planeFilter.selectShapes(reading, file.file()), false, false);
    }

    /** Returns whether a ZIP archive has ROIs, or is empty, as for an image with no object. */
    static boolean isRoiArchive(Path file) throws IOException {
        try (ZipFile archive = openArchive(file)) {
            return archive.size() == 0 || !listRoiEntries(archive).isEmpty();
        }
    }

    /** Names without the UTF-8 flag are in an unknown code page; ISO 8859-1 accepts all of them. */
    private static ZipFile openArchive(Path file) throws IOException {
        return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    }

    private static List<? extends ZipEntry> listRoiEntries(ZipFile archive) {
        return archive.stream()
                .filter(entry -> ImageExtensions.getExtension(entry.getName()).equals("roi"))
                .filter(entry -> !("/" + entry.getName()).contains("/._"))
                .toList();
    }

    private void readArchive() throws IOException {
        try (ZipFile archive = openArchive(path)) {
            for (ZipEntry entry : listRoiEntries(archive)) readRoi(archive.getInputStream(entry), entry.getName());
        }
    }

    private void readRoi(InputStream in, String name) throws IOException {
        byte[] bytes;
        try (in) {
            bytes = in.readNBytes(remainingBytes + 1);
        }
        remainingBytes -= bytes.length;
        if (remainingBytes < 0)
            throw new FileException(path, "has more than the limit of " + (MAX_TOTAL_BYTES >> 20) + " MB of ROIs");
        if (bytes.length < HEADER_BYTES) throw createCorruptRoiException(name);
        ByteBuffer header = ByteBuffer.wrap(bytes);
        int subtype = header.getShort(RoiDecoder.SUBTYPE);
        if (subtype == RoiDecoder.TEXT || subtype == RoiDecoder.IMAGE) {
            planeFilter.add(AnnotatedShape.createMarker(AnnotatedShape.UNCLASSIFIED), 0, 0);
            return;
        }
        int group = removeGroup(header);
        Roi roi;
        try {
            roi = new RoiDecoder(bytes, name).getRoi();
        } catch (IOException | RuntimeException | OutOfMemoryError _) {
            // The decoder allocates and indexes by the header's counts without validating them.
            throw createCorruptRoiException(name);
        }
        if (roi == null) throw createCorruptRoiException(name);
        String className = group == 0 ? AnnotatedShape.UNCLASSIFIED : "group " + group;
        planeFilter.add(
                roi.isArea()
                        ? AnnotatedShape.createArea(className, raster -> paintRoi(roi, raster))
                        : AnnotatedShape.createMarker(className),
                roi.hasHyperStackPosition() ? roi.getZPosition() : roi.getPosition(),
                roi.getTPosition());
    }

    /** Returns the group and clears it, because ImageJ would look for a color table on disk and print a message. */
    private static int removeGroup(ByteBuffer bytes) {
        int offset = bytes.getInt(RoiDecoder.HEADER2_OFFSET) + RoiDecoder.GROUP;
        if (bytes.getShort(RoiDecoder.VERSION_OFFSET) < MIN_GROUP_VERSION
                || offset < HEADER_BYTES
                || offset >= bytes.limit()) return 0;
        int group = Byte.toUnsignedInt(bytes.get(offset));
        bytes.put(offset, (byte) 0);
        return group;
    }

    private FileException createCorruptRoiException(String name) {
        return new FileException(path, "is corrupt: " + name + " is not a valid ImageJ ROI");
    }

    private static void paintRoi(Roi roi, InstanceRaster raster) {
        Size imageSize = raster.size();
        if (roi instanceof PolygonRoi) {
            FloatPolygon polygon = roi.getFloatPolygon();
            for (int i = 0; i < polygon.npoints; i++) {
                PolygonRasterizer.validateCoordinate(polygon.xpoints[i], imageSize);
                PolygonRasterizer.validateCoordinate(polygon.ypoints[i], imageSize);
            }
        }
        Rectangle bounds = roi.getBounds();
        PolygonRasterizer.requireOverlap(
                new double[] {bounds.x, bounds.y, bounds.getMaxX(), bounds.getMaxY()}, imageSize);
        if (bounds.isEmpty()) return;
        if ((long) bounds.width * bounds.height
                > Math.min(Integer.MAX_VALUE, (long) MAX_BOUNDS_AREA_RATIO * imageSize.area()))
            throw new IllegalArgumentException("a ROI of " + bounds.width + " by " + bounds.height
                    + " pixels is far larger than the " + imageSize + " image");
        ImageProcessor mask = roi.getMask(); // Null for a rectangle.
        raster.paintCrop(
                mask == null
                        ? new BoundingBox(bounds.x, bounds.y, bounds.width, bounds.height)
                        : new BoundingBox(bounds.x, bounds.y, mask.getWidth(), mask.getHeight()),
                index -> mask == null || mask.get(index) != 0);
    }
}
