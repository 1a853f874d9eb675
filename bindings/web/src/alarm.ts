const LONGEST_TIMER = 2 ** 31 - 1;

/** A sleep that can be cut short. Even one of no length lets the event loop run. */
export class Alarm {
  #ring?: () => void;

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      if (milliseconds > 0) {
        const timer = setTimeout(resolve, Math.min(Math.ceil(milliseconds), LONGEST_TIMER));
        this.#ring = () => resolve(void clearTimeout(timer));
        return;
      }
      // A browser stretches a timer of no length to 4 ms.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(void port1.close());
      port2.postMessage(null);
    });
  }

  wake(): void {
    this.#ring?.();
    this.#ring = undefined;
  }
}
