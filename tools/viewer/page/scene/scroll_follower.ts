// Keeps a list at its end until the reader scrolls up, and again once they are back at the end.
import { element } from "../dom";

export class ScrollFollower {
  /** It shows only while the list does not follow. */
  readonly button = element("button", { hidden: true }, "Follow");
  #isFollowing = true;
  #lastTop = 0;

  constructor(private readonly list: HTMLElement) {
    list.addEventListener("scroll", () => this.#noteScroll());
    this.button.onclick = () => this.setFollowing(true);
    new ResizeObserver(() => this.setFollowing(this.#isFollowing)).observe(list);
  }

  get isFollowing(): boolean {
    this.#noteScroll();
    return this.#isFollowing;
  }

  /** For after each change to the list. */
  setFollowing(isFollowing: boolean): void {
    this.#isFollowing = this.button.hidden = isFollowing;
    if (isFollowing) this.list.scrollTop = this.list.scrollHeight;
    this.#lastTop = this.list.scrollTop;
  }

  // Only the reader moves it up. It also leaves the end when the pane shrinks or is hidden.
  #noteScroll(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.list;
    if (clientHeight === 0) return;
    if (scrollTop + clientHeight >= scrollHeight - 4) this.#isFollowing = true;
    else if (scrollTop < this.#lastTop) this.#isFollowing = false;
    this.#lastTop = scrollTop;
    this.button.hidden = this.#isFollowing;
  }
}
