/** What the server says that Foundry's documents should show. It holds no secret's name or figure. */

export interface Bar {
  value: number;
  max: number;
}

export interface Appearance {
  name: string;
  health: Bar;
  detriment: Bar;
  down: boolean;
  icons: { key: string; name: string; amount?: number }[];
}

export interface Piece {
  character: string;
  /** The id of its actor and of its combatant. */
  key: string;
  /** Its owner's seat, and that seat's Foundry user. A secret character has neither. */
  seat?: string;
  user?: string;
  /** Absent for a secret character that has not been shown. */
  seen?: Appearance;
}

export interface Board {
  pieces: Piece[];
  /** The id of the combat. */
  key: string;
  /** 0 while there is no fight. */
  round: number;
  order: string[];
  up?: string;
}
