/**
 * The network pipeline of the {@code standard} method, for thin structures, multi-channel images and sparse labels: a small
 * U-Net at up to native resolution, and its response to scribbles.
 */
@NullMarked
package figment.engine.standard.dense;

import org.jspecify.annotations.NullMarked;
