// The pages of the manual, in a dialog. It opens again where the reader left it.
import { lexer } from "marked";
import { type Child, element, fill } from "../../viewer/page/dom";
import { button, showDialog } from "./dialogs";
import { fetched } from "./fetching";
import { coloured } from "./languages";
import { rendered } from "./markdown";
import { snippetsIn } from "./snippets";

const SHORTCUTS = {
  "language.md": "The language", "actions.md": "Actions", "world.md": "Worlds",
  "viewer.md": "The viewer", "playground.md": "The playground", "README.md": "All pages",
};

interface Place {
  page: string;
  anchor?: string;
  /** Once the reader has scrolled. */
  top?: number;
}

/** As GitHub makes them. */
const anchorOf = ({ textContent }: Element): string =>
  textContent.toLowerCase().replace(/[^\p{L}\d_\- ]/gu, "").replaceAll(" ", "-");

export class Manual {
  #place: Place = { page: "language.md" };
  readonly #earlier: Place[] = [];
  #dialog?: HTMLDialogElement;

  /** `runSnippet` takes a page, and the index of one of its snippets. */
  constructor(private readonly runSnippet: (page: string, index: number) => void) {}

  /** A link on `page`. One that leads out of the manual gives nothing. */
  link(page: string, href: string, words: Child[]): Node | undefined {
    const [file, anchor] = href.split("#");
    const target = file || page;
    if (!MANUAL_FILES.includes(target)) return undefined;
    const onclick = (event: Event): void => {
      event.preventDefault();
      this.#go({ page: target, anchor });
    };
    return element("a", { href: `playground/manual/${target}`, onclick }, ...words);
  }

  async show(place = this.#place): Promise<void> {
    const { page, anchor, top } = (this.#place = place);
    const article = element("article", { className: "prose", tabIndex: 0, autofocus: true });
    const back = button("‹ Back", () => this.show(this.#earlier.pop()));
    back.disabled = this.#earlier.length === 0;
    const shortcuts = Object.entries(SHORTCUTS).map(([file, title]) => Object.assign(
      button(title, () => this.#go({ page: file })), { ariaPressed: String(file === page) }));
    this.#dialog?.close();
    this.#dialog = showDialog("Manual", element("nav", {}, back, ...shortcuts), article);
    this.#dialog.className = "manual wide";

    fill(article, ...this.#rendered(page,
      await fetched(`manual/${page}`).catch((error: Error) => error.message)));
    if (top !== undefined) article.scrollTop = top;
    else [...article.querySelectorAll("h3, h4")].find((each) => anchorOf(each) === anchor)
      ?.scrollIntoView();
    const keepPlace = (): unknown => article.clientHeight > 0 && (place.top = article.scrollTop);
    article.onscroll = keepPlace;
    // A click may close the dialog before the last scroll is reported.
    article.addEventListener("click", keepPlace, { capture: true });
  }

  #go(place: Place): void {
    this.#earlier.push(this.#place);
    void this.show(place);
  }

  #rendered(page: string, markdown: string): Child[] {
    const snippets = snippetsIn(markdown);
    return rendered(lexer(markdown), {
      link: (href, words) => this.link(page, href, words),
      code: ({ text }) => {
        if (!snippets.includes(text)) return undefined;
        const run = button("▶ Try it", () => {
          this.#dialog?.close();
          this.runSnippet(page, snippets.indexOf(text));
        });
        return element("figure", { className: "snippet" },
          element("pre", {}, coloured(text, "asl")), run);
      },
    });
  }
}
