import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Problem } from "./layout";

const NOT_LOADED = { message: "This part of the page could not be loaded. Reload the page." };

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
    return state === "failed" ? (
      <Problem refusal={NOT_LOADED} />
    ) : (
      <p class="empty loading">Loading…</p>
    );
  };
}
