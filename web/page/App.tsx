import { useSignal } from "../connection/hooks";
import { Host } from "./Host";
import { Join } from "./Join";
import { Overlay } from "./Overlay";
import { Seated } from "./Seated";
import { TablePage } from "./TablePage";
import { currentVisit, moved } from "./visits";
import { Welcome } from "./Welcome";

export function App() {
  useSignal(moved);
  const visit = currentVisit();
  const { door, token } = visit;
  document.body.classList.toggle("see-through", door === "overlay");
  if (door === "welcome") return <Welcome />;
  if (door === "host") return <Host key={token} token={token} />;
  if (door === "invite") return <Join key={token} invite={token} />;
  return (
    <Seated key={token} visit={visit}>
      {door === "overlay" ? <Overlay /> : <TablePage />}
    </Seated>
  );
}
