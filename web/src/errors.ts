/** Bad input. The message says what is wrong, where, and what to do. */
export class LeewaveError extends Error {
  override name = "LeewaveError";
}
