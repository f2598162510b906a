package figment.format.export;

import boofcv.struct.image.GrayU8;
import figment.format.Png;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Trimap;
import figment.image.ops.BoundaryBand;
import figment.job.Job;
import java.util.List;

/** The formats that export one PNG per image. The PNG comment of an unchecked mask records its state. */
enum PngExporter implements Exporter {
    MASK,
    PROBABILITY,
    ALPHA,
    TRIMAP,
    CUTOUT,
    OVERLAY,
    VOC;

    /** Half the width of a trimap's unknown band, as a fraction of the image diagonal. */
    private static final double TRIMAP_RADIUS_FRACTION = 0.01;

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        return List.of(new Output<>((this == VOC ? "SegmentationClass/" : "") + target.stem() + ".png", item -> {
            Png png = render(item, context.job());
            return item.isChecked() ? png : png.withComment("Unchecked mask: " + item.state());
        }));
    }

    Png render(ExportItem item, Job job) {
        Mask mask = item.mask();
        return switch (this) {
            case MASK -> Png.grey(mask);
            case PROBABILITY -> Png.grey(item.getProbability());
            case ALPHA -> Png.grey(item.computeAlpha(job));
            case TRIMAP -> Png.grey(createTrimap(mask, job));
            case CUTOUT -> Png.rgba(mask.size(), Cutout.render(item.image().get(), item.computeAlpha(job)));
            case OVERLAY -> Png.rgb(Overlay.render(item.image().get(), mask, job));
            case VOC -> Png.indexed(toClassIndices(mask), createVocPalette());
        };
    }

    private static Trimap createTrimap(Mask mask, Job job) {
        int radius = (int) Math.max(2, TRIMAP_RADIUS_FRACTION * mask.size().diagonal());
        return Trimap.of(mask).painted(new BoundaryBand(mask, radius, job), Label.UNKNOWN);
    }

    private static Plane toClassIndices(Mask mask) {
        GrayU8 indices = mask.toGrayU8();
        for (int i = 0; i < indices.data.length; i++) indices.data[i] &= 1;
        return Plane.of(indices);
    }

    /**
     * Builds the Pascal VOC color map: index bits are assigned to red, green and blue in rotation, from each channel's
     * most significant bit down.
     */
    private static byte[] createVocPalette() {
        byte[] palette = new byte[3 * 256];
        for (int index = 0; index < 256; index++) {
            for (int bit = 0; bit < 8; bit++)
                palette[3 * index + bit % 3] |= (byte) ((index >> bit & 1) << (7 - bit / 3));
        }
        return palette;
    }
}
