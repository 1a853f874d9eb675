// The dialog that offers the examples.
import { element } from "../../viewer/page/dom";
import { showDialog } from "./dialogs";

export function showGallery(open: (name: string, hasScene: boolean) => void): void {
  const group = (title: string, wanted: boolean): HTMLElement[] => [
    element("h3", {}, title),
    element("div", { className: "cards" }, ...EXAMPLES.filter(({ hasScene }) => hasScene === wanted)
      .map(({ name, summary }) => {
        const onclick = (): void => {
          dialog.close();
          open(name, wanted);
        };
        return element("button", { onclick },
          element("b", {}, name), " ", element("span", {}, summary));
      })),
  ];
  const dialog = showDialog("Examples",
    ...group("Small programs to read", false), ...group("Scenes to watch", true));
  dialog.className = "wide";
}
