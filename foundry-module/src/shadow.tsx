/** Mounts a view in a shadow root, away from Foundry's styles and its key and drag handlers. */

import { type ComponentChild, render } from "preact";
import { ignoreDoubleClicks } from "../../web/kit/doubleClicks";
import { keepFocus } from "../../web/kit/focus";
import { addFonts } from "../../web/kit/fonts";
import { element, focusView, type Mount } from "./adapter/interface";
import "./window.css";

/** Put in by the build: every style sheet that the views import. */
declare const VIEW_STYLES: string;

// With the last two, Foundry would delete the selected tokens.
const KEYS_OF_CONTROLS = ["Tab", "Enter", " ", "Backspace", "Delete"];

const isTyping = ({ target }: Event) =>
  (target as Element).closest("input, select, textarea, dialog") !== null;

/** The view that had the focus last, until the user clicks or tabs elsewhere. */
let focused: HTMLElement | undefined;
let focusedControl: HTMLElement | undefined;

/** A control that is removed or disabled drops the focus on the page, where Foundry takes keys. */
function keepStrayKey(event: KeyboardEvent): void {
  if (!focused?.isConnected || event.target !== focused.ownerDocument.body) return;
  if (focused.querySelector("dialog[open]") || KEYS_OF_CONTROLS.includes(event.key)) {
    event.stopPropagation();
  }
}

function forgetFocus(event: Event): void {
  if (focused && !event.composedPath().includes(focused)) focused = undefined;
}

addFonts();

/** A view that is moved in the page loses the focus, and its dialogs stop being modal. */
export function resumeView(content: HTMLElement): void {
  const shadow = content.firstElementChild?.shadowRoot;
  if (!shadow) return;
  const page = content.ownerDocument;
  const hadFocus = focused?.getRootNode() === shadow && page.activeElement === page.body;
  const control = focusedControl;
  // The view itself has it if the control is gone.
  if (hadFocus) focusView(content);
  for (const dialog of shadow.querySelectorAll<HTMLDialogElement>("dialog[open]")) {
    // Not `close`, whose event would tell the view that the user had dismissed it.
    dialog.removeAttribute("open");
    dialog.showModal();
  }
  if (hadFocus && control && shadow.contains(control)) control.focus({ preventScroll: true });
}

/** Foundry replaces a chat card that changes. A view takes the focus over from the last of its `key`. */
export function inShadow(view: ComponentChild, key?: string): Mount {
  return (content) => {
    const host = element("div", { className: "rollwire-host" });
    const root = element("div", { className: "reset" });
    if (key) root.dataset.key = key;
    host
      .attachShadow({ mode: "open" })
      .append(element("style", { textContent: VIEW_STYLES }), root);
    content.replaceChildren(host);
    ignoreDoubleClicks(root);
    keepFocus(root);

    // From outside, every event seems to come from the host, so Foundry cannot tell that someone
    // is typing, or that a row may be dragged.
    root.addEventListener("focusin", (event) => {
      host.dataset.keyboardFocus = String(isTyping(event));
      focused = root;
      focusedControl = event.target as HTMLElement;
      // Version 14 can move a window to another document. A listener is never added twice.
      const page = root.ownerDocument;
      page.addEventListener("keydown", keepStrayKey, true);
      page.addEventListener("pointerdown", forgetFocus, true);
      page.addEventListener("focusin", forgetFocus, true);
    });
    root.addEventListener("keydown", (event) => {
      if (isTyping(event) || KEYS_OF_CONTROLS.includes(event.key)) event.stopPropagation();
    });
    for (const type of ["dragstart", "copy", "cut", "paste", "contextmenu"]) {
      root.addEventListener(type, (event) => event.stopPropagation());
    }

    render(<div class="rollwire">{view}</div>, root);
    const isReplacing = key && focused?.dataset.key === key && !focused.isConnected;
    if (isReplacing && root.ownerDocument.activeElement === root.ownerDocument.body)
      focusView(content);
    return () => render(null, root);
  };
}
