// The pages of the manual, in a dialog.
import { lexer } from "marked";
import { element, fill } from "../../viewer/page/dom";
import { button, showDialog } from "./dialogs";
import { fetched } from "./fetching";
import { type Extras, rendered } from "./markdown";

const SHORTCUTS = {
  "language.md": "The language", "actions.md": "Actions", "world.md": "Worlds",
  "viewer.md": "The viewer", "playground.md": "The playground", "README.md": "All pages",
};

/** The links of a page. Those that lead out of the manual are left as words. */
export function manualExtras(page: string): Extras {
  return {
    link(href, words) {
      const [file, anchor] = href.split("#");
      const target = file || page;
      if (!MANUAL_FILES.includes(target)) return undefined;
      const onclick = (event: Event): void => {
        event.preventDefault();
        void showManual(target, anchor);
      };
      return element("a", { href: `playground/manual/${target}`, onclick }, ...words);
    },
  };
}

/** As GitHub makes them. */
const anchorOf = ({ textContent }: Element): string =>
  textContent.toLowerCase().replace(/[^\p{L}\d_\- ]/gu, "").replaceAll(" ", "-");

export async function showManual(page: string, anchor?: string): Promise<void> {
  const article = element("article", { className: "prose", tabIndex: 0, autofocus: true });
  document.querySelector<HTMLDialogElement>("dialog.manual")?.close();
  const shortcuts = Object.entries(SHORTCUTS).map(([file, title]) =>
    Object.assign(button(title, () => showManual(file)), { ariaPressed: String(file === page) }));
  showDialog("Manual", element("nav", {}, ...shortcuts), article).className = "manual wide";
  const text = await fetched(`manual/${page}`).catch((error: Error) => error.message);
  fill(article, ...rendered(lexer(text), manualExtras(page)));
  [...article.querySelectorAll("h3, h4")].find((each) => anchorOf(each) === anchor)
    ?.scrollIntoView();
}
