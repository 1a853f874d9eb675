// Questions to the reader.
import { type Child, element } from "../../viewer/page/dom";

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** Shows a dialog, which leaves the page when it closes. */
export function showDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("✕", () => dialog.close(), "quiet close");
  close.ariaLabel = "Close";
  const dialog = element("dialog", { ariaLabel: title },
    element("h2", {}, title), ...children, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** True if the reader chooses `action`. */
export function confirmed(title: string, action: string, ...children: Child[]): Promise<boolean> {
  const form = element("form", { method: "dialog" }, ...children, element("footer", {},
    button("Cancel", () => dialog.close()),
    element("button", { className: "primary", value: "yes" }, action)));
  const dialog = showDialog(title, form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export async function askName(
  title: string, action: string, value: string, problemOf: (name: string) => string | undefined,
): Promise<string | undefined> {
  const input = element("input", {
    value, required: true, ariaLabel: "Name", spellcheck: false, autocapitalize: "off",
  });
  const check = (): void => input.setCustomValidity(problemOf(input.value.trim()) ?? "");
  input.oninput = check;
  check();
  const answer = confirmed(title, action, input);
  input.setSelectionRange(value.lastIndexOf("/") + 1, value.replace(/\.\w+$/, "").length);
  return (await answer) ? input.value.trim() : undefined;
}
