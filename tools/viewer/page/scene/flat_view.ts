/** A picture in two dimensions. It is drawn at most once a frame, and only while it is shown. */
export abstract class FlatView {
  abstract readonly root: HTMLElement;
  #isRequested = false;

  setVisible(isVisible: boolean): void {
    this.root.hidden = !isVisible;
    this.invalidate();
  }

  invalidate(): void {
    if (this.root.hidden || this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame(() => {
      this.#isRequested = false;
      this.draw();
    });
  }

  protected abstract draw(): void;
}
