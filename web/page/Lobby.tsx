import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import icon from "./public/icon.svg";
import { navigate, WELCOME } from "./routes";
import { switchTheme } from "./theme";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Rollwire`;
  }, [title]);
}

export function ThemeSwitch() {
  return (
    <button type="button" class="quiet icon" aria-label="Switch theme" onClick={switchTheme}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="7.5" />
        <path d="M10 2.5a7.5 7.5 0 0 1 0 15z" fill="currentColor" />
      </svg>
    </button>
  );
}

/** The frame of every screen that is not a table. */
export function Lobby(props: { title: string; lead?: string; children?: ComponentChildren }) {
  useTitle(props.title);
  return (
    <>
      <header class="top-bar">
        <button type="button" class="quiet brand" onClick={() => navigate(WELCOME)}>
          <img src={icon} alt="" /> Rollwire
        </button>
        <ThemeSwitch />
      </header>
      <main class="lobby stack">
        <h1>{props.title}</h1>
        {props.lead && <p class="lead">{props.lead}</p>}
        {props.children}
      </main>
    </>
  );
}
