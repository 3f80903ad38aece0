import { useSignal } from "../connection/hooks";
import { lazy } from "../kit/lazy";
import { Join } from "./Join";
import { OverlayPage } from "./OverlayPage";
import { currentRoute, routeChanged } from "./routes";
import { TablePage } from "./TablePage";
import { TableProvider } from "./TableProvider";
import { Welcome } from "./Welcome";

const Host = lazy(async () => (await import("./Host")).Host);

export function App() {
  useSignal(routeChanged);
  const route = currentRoute();
  const { door, token } = route;
  document.body.classList.toggle("see-through", door === "overlay");
  if (door === "welcome") return <Welcome />;
  if (door === "host") return <Host key={token} token={token} />;
  if (door === "invite") return <Join key={token} invite={token} />;
  return (
    <TableProvider key={token} route={route}>
      {door === "overlay" ? <OverlayPage /> : <TablePage />}
    </TableProvider>
  );
}
