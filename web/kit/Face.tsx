import {
  Anchor,
  Axe,
  BookOpen,
  Castle,
  Crown,
  Eye,
  Feather,
  Flame,
  Ghost,
  type IconNode,
  KeyRound,
  Leaf,
  Moon,
  Music,
  PawPrint,
  Rocket,
  Shield,
  Skull,
  Star,
  Swords,
  Zap,
} from "lucide";
import { useTable } from "../connection/hooks";
import type { Table } from "../connection/table";
import type { Character, Emblem } from "../generated/protocol";
import { Icon } from "./Icon";
import { usePortrait } from "./usePortrait";
import "./face.css";

export const EMBLEMS: Record<Emblem, IconNode> = {
  swords: Swords,
  axe: Axe,
  moon: Moon,
  feather: Feather,
  shield: Shield,
  flame: Flame,
  star: Star,
  eye: Eye,
  crown: Crown,
  anchor: Anchor,
  leaf: Leaf,
  bolt: Zap,
  book: BookOpen,
  key: KeyRound,
  music: Music,
  rocket: Rocket,
  paw: PawPrint,
  skull: Skull,
  ghost: Ghost,
  castle: Castle,
};

export type Look = Pick<Character, "colour" | "emblem" | "portrait">;

/** A secret character that has not been shown looks like any foe. */
function lookOf(table: Table, character: string): Look {
  return table.records.find("character", character) ?? table.one("shown_look", character);
}

/** The class that sets `--hue` to a character's colour. */
export function hueOf(table: Table, character: string | undefined): string {
  return character ? `hue-${lookOf(table, character).colour}` : "";
}

interface Style {
  /** In pixels. */
  size?: number;
  /** In a fight: it is their turn, they have acted, or they are down. */
  state?: "up" | "spent" | "down";
  /** For a face that has no name beside it. */
  label?: string;
}

/** A character's portrait, or else its emblem on its colour. `of` is the character's id. */
export function Face({ of: character, ...style }: Style & { of: string }) {
  return <Avatar look={lookOf(useTable(), character)} {...style} />;
}

export function Avatar({ look, size, state, label }: Style & { look: Look }) {
  const picture = usePortrait(look.portrait);
  return (
    <span
      class={`avatar hue-${look.colour} ${state ?? ""}`}
      style={size ? { "--size": `${size}px` } : undefined}
      {...(label && { role: "img", "aria-label": label, title: label })}
    >
      {picture ? <img src={picture} alt="" /> : <Icon of={EMBLEMS[look.emblem]} />}
    </span>
  );
}
