package figment.studio.view.editor.canvas;

/**
 * Pointer position in image pixels, possibly outside the image, with button and modifier state.
 *
 * @param secondary whether the gesture uses the secondary (right) button
 */
public record PointerState(double x, double y, boolean secondary, boolean shift, boolean alt) {}
