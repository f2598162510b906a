/**
 * The controllers, which are the only code that changes the studio's model. They hold no JavaFX controls and are
 * confined to the JavaFX thread.
 *
 * <p>Every mutable field is private to one class. Each of {@code ProjectState}, {@code TrainingState},
 * {@code NavigationState} and {@code EditorState} has one writing controller, and others only read it.
 * {@code ActionSequencer} orders the user's actions.
 */
@NullMarked
package figment.studio.controller;

import org.jspecify.annotations.NullMarked;
