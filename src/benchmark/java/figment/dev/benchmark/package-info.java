/** Times Figment beside its peers, on the same files in the same run. */
package figment.dev.benchmark;
