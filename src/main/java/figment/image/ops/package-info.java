/** Image operations: blur, resizing, distance transforms, geodesics, connected components and scribble simulation. */
@NullMarked
package figment.image.ops;

import org.jspecify.annotations.NullMarked;
