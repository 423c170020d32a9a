// The main thread's side: one worker, which gets one question at a time.

/**
 * @typedef {object} Progress
 * @property {number} lowerBound No solution is shorter.
 * @property {number} generated The nodes so far.
 * @property {number} seconds
 */

/**
 * @typedef {object} Watching
 * @property {AbortSignal} [signal] Stops the work. The call then rejects with the signal's reason.
 * @property {(progress: Progress) => void} [onProgress] Called a few times a second during a long search.
 * @property {(progress: { table: string, fraction: number }) => void} [onTableProgress] Called while a table is built.
 */

/**
 * @typedef {object} Message From the worker. One with an answer or an error is the last for its question.
 * @property {any} [answer]
 * @property {{ cause: string, message: string }} [error]
 * @property {Progress} [progress]
 * @property {{ table: string, fraction: number }} [tableProgress]
 */

/**
 * @typedef {object} Thread
 * @property {(request: import("./engine.js").Request) => void} post
 * @property {() => void} rest It has no question, and so should not keep the program from ending.
 * @property {() => void} end
 */

/**
 * @typedef {object} Platform
 * @property {(onMessage: (message: Message) => void, onFailure: (message: string) => void) => Thread} startThread
 * @property {() => { handle: unknown, raise: () => void }} newFlag The worker can see it raised while it computes.
 */

export class Connection {
  #platform;
  #settings;
  /** @type {Thread | null} */
  #thread = null;
  /** @type {(message: Message) => void} */
  #onMessage = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #closing = new AbortController();

  /**
   * @param {Platform} platform
   * @param {{ memory?: number }} settings
   */
  constructor(platform, settings) {
    this.#platform = platform;
    this.#settings = settings;
  }

  /**
   * An error's `cause` is "input", "memory", "tables" or "other".
   * @param {string} question
   * @param {object} given
   * @param {Watching} [watching]
   * @param {Record<string, Uint8ClampedArray>} [files]
   * @returns {Promise<any>}
   */
  ask(question, given, watching = {}, files = {}) {
    const signals = [this.#closing.signal, watching.signal ?? new AbortController().signal];
    const flag = this.#platform.newFlag();
    return new Promise((resolve, reject) => {
      const settled = new AbortController();
      const settle = () => {
        settled.abort();
        flag.raise();
      };
      for (const signal of signals) {
        const abort = () => {
          settle();
          reject(signal.reason);
        };
        if (signal.aborted) return abort();
        signal.addEventListener("abort", abort, { signal: settled.signal });
      }
      const onProgress = (/** @type {Message} */ { progress, tableProgress }) => {
        if (progress && !settled.signal.aborted) watching.onProgress?.(progress);
        if (tableProgress && !settled.signal.aborted) watching.onTableProgress?.(tableProgress);
      };
      const run = async () => {
        if (!settled.signal.aborted && !this.#thread) await this.open();
        if (!settled.signal.aborted)
          resolve(await this.#exchange({ question, given, files, flag: flag.handle }, onProgress));
      };
      this.#queue = this.#queue.then(run).catch(reject).finally(settle);
    });
  }

  close() {
    this.#closing.abort(new Error("the solver is closed"));
    this.#thread?.end();
  }

  /** Starts the worker. A question does so by itself, also after a worker has failed, as when its memory was taken. */
  async open() {
    const drop = () => {
      thread.end();
      if (this.#thread === thread) this.#thread = null;
    };
    const thread = this.#platform.startThread(
      (message) => this.#onMessage(message),
      (message) => {
        if (this.#thread === thread)
          this.#onMessage({ error: { cause: "other", message: `the solver failed: ${message}` } });
        drop();
      },
    );
    this.#thread = thread;
    try {
      await this.#exchange({ question: "start", given: this.#settings, files: {}, flag: null }, () => {});
    } catch (error) {
      drop();
      throw error;
    }
  }

  /**
   * @param {import("./engine.js").Request} request
   * @param {(message: Message) => void} onProgress
   */
  #exchange(request, onProgress) {
    const thread = /** @type {Thread} */ (this.#thread);
    return new Promise((resolve, reject) => {
      this.#onMessage = (message) => {
        if (message.error) reject(new Error(message.error.message, { cause: message.error.cause }));
        else if ("answer" in message) resolve(message.answer);
        else onProgress(message);
      };
      thread.post(request);
    }).finally(thread.rest);
  }
}
