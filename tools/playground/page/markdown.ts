// Markdown as elements. HTML in it never becomes markup, and pictures are left out.
import type { MarkedToken, Token, Tokens } from "marked";
import { type Child, element } from "../../viewer/page/dom";
import { coloured } from "./languages";

/** Without these, a link is only its words. */
export interface Extras {
  link?: (href: string, words: Child[]) => Node | undefined;
  code?: (block: Tokens.Code) => Node | undefined;
  codespan?: (text: string) => Node | undefined;
}

const TAGS = {
  paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", del: "del",
} as const;

export function rendered(tokens: Token[], extras: Extras = {}): Child[] {
  const inside = (parent: { tokens: Token[] }): Child[] => rendered(parent.tokens, extras);
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, ...inside(cell))));

  return (tokens as MarkedToken[]).flatMap((token): Child | Child[] => {
    switch (token.type) {
      case "paragraph": case "blockquote": case "strong": case "em": case "del":
        return element(TAGS[token.type], {}, ...inside(token));
      case "heading":
        return element(token.depth <= 2 ? "h3" : "h4", {}, ...inside(token));
      case "list":
        return element(token.ordered ? "ol" : "ul", {},
          ...token.items.map((item) => element("li", {}, ...inside(item))));
      case "table":
        return element("table", {},
          row("th", token.header), ...token.rows.map((cells) => row("td", cells)));
      case "code":
        return extras.code?.(token) ?? element("pre", {}, coloured(token.text, token.lang ?? ""));
      case "codespan":
        return element("code", {}, extras.codespan?.(token.text) ?? token.text);
      case "link":
        return extras.link?.(token.href, inside(token)) ?? inside(token);
      case "text":
        return token.tokens ? rendered(token.tokens, extras) : token.text;
      case "escape":
        return token.text;
      case "br":
        return element("br");
      case "html":
        return !/^<(!--|img )/.test(token.raw) && token.raw;
      default:
        return null;
    }
  });
}
