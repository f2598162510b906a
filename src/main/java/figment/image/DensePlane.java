package figment.image;

import boofcv.struct.image.GrayU8;

/** A plane backed by one array. */
record DensePlane(GrayU8 image) implements Plane {
    @Override
    public Size size() {
        return new Size(image.width, image.height);
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] destination, int offset) {
        int start = image.getIndex(x, y);
        if (step == 1) System.arraycopy(image.data, start, destination, offset, count);
        else for (int i = 0; i < count; i++) destination[offset + i] = image.data[start + i * step];
    }
}
