import { useSignal } from "../connection/hooks";
import { Seated } from "./Seated";
import { TablePage } from "./TablePage";
import { currentVisit, moved } from "./visits";

export function App() {
  useSignal(moved);
  const visit = currentVisit();
  return (
    <Seated key={visit.token} visit={visit}>
      <TablePage />
    </Seated>
  );
}
