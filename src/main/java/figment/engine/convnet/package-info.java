/** A small U-Net that trains on the CPU in seconds: its tensors, backpropagation, optimizer and patch sampling. */
@NullMarked
package figment.engine.convnet;

import org.jspecify.annotations.NullMarked;
