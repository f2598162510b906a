/** Measures and renders the output of each stage of the standard method. */
package figment.dev.stages;
