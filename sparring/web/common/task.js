// Runs one asynchronous job at a time. Starting another aborts it, so a late answer is never used.

export class AbortableTask {
  #current = null;

  /** `work(signal)` hands the signal to all that it awaits. Gives false if the work was aborted, even if it failed. */
  async run(work) {
    this.cancel();
    const controller = (this.#current = new AbortController());
    try {
      await work(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      if (this.#current === controller) this.#current = null;
    }
    return !controller.signal.aborted;
  }

  cancel() {
    this.#current?.abort();
    this.#current = null;
  }

  get busy() {
    return this.#current !== null;
  }
}

export async function sleep(milliseconds, signal) {
  await new Promise((wake) => setTimeout(wake, milliseconds));
  signal.throwIfAborted();
}
