/** Long work that pauses often, so that whoever runs it can let other things happen, or give up. */
export type Work<T> = Generator<void, T, void>;
