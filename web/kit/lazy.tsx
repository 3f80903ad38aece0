import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "./layout";

const NOT_LOADED = {
  message: "This part of the page could not be loaded. The server may have been updated.",
};

export function Loading() {
  return <p class="empty loading">Loading…</p>;
}

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const [state, setState] = useState<"loaded" | "failed">();
    useLayoutEffect(() => {
      if (Loaded) return;
      load().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return state === "failed" ? <NotLoaded /> : <Loading />;
  };
}

export function NotLoaded() {
  return (
    <div class="row">
      <Problem refusal={NOT_LOADED} />
      <button type="button" onClick={() => location.reload()}>
        Reload the page
      </button>
    </div>
  );
}
