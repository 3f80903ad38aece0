/** What the module keeps in Foundry, declared for the typings. */

export const MODULE = "rollwire";
export const ACTOR_TYPE = `${MODULE}.character`;

/** How far the game clock has followed Foundry's time. */
export interface ClockProgress {
  /** What the game clock was brought to, by the entry `seq`. */
  reached: number;
  seq: number;
  /** The seconds of Foundry's time that have been undone at the table, and must not pass again. */
  undone: number;
}

/** Which table this world plays at. Every client can read it, so it holds no seat's token. */
export interface WorldLink {
  server: string;
  table: string;
  invite: string;
  /** Random. Each world at a table gets chat cards of its own. */
  world: string;
}

export interface StoredSettings {
  link: WorldLink | null;
  /** The game clock minus Foundry's world time. Null unless the clock follows that time. */
  clockOffset: number | null;
  clockProgress: ClockProgress | null;
  /** True where the GM links actors by hand, or the game system refuses the module's own. */
  linksByHand: boolean;
  tokens: Record<string, string>;
  /** The commands of hotbar macros that the other users must not read. */
  shortcuts: Record<string, object>;
}

export interface UserFlags {
  /** Not a secret: a new browser that names this seat must still be confirmed by a GM. */
  seat?: { table: string; id: string };
  /** A random key of the tab that most recently began to take a seat. */
  joining?: string;
  /** The id of this user's request to have their seat back, for a GM's tab to vouch for. */
  returning?: string;
}

/** Whom an actor stands for. A creature's actor has no character, and each of its tokens has one. */
export interface ActorLink {
  table: string;
  character?: string;
  creature?: string;
}

export interface CardFlags {
  table: string;
  key: string;
  /** The entries that the card shows: the roll, and any that amend it. */
  entries: number[];
}

declare global {
  interface AssumeHookRan {
    ready: true;
  }

  interface SettingConfig {
    "rollwire.link": typeof Object;
    "rollwire.clockOffset": typeof Object;
    "rollwire.clockProgress": typeof Object;
    "rollwire.linksByHand": typeof Object;
    "rollwire.tokens": typeof Object;
    "rollwire.shortcuts": typeof Object;
    /** Version 14's name for `core.rollMode`. The installable typings are version 13's. */
    "core.messageMode": string;
  }

  interface FlagConfig {
    User: { rollwire: UserFlags };
    ChatMessage: { rollwire: CardFlags };
    Actor: {
      /** `player` is the user who was last made its owner. */
      rollwire: { link?: (ActorLink & { formerSheet: string }) | null; player?: string };
      core: { sheetClass?: string };
    };
    /** A pasted token has these flags too, and is told from its original by `uuid`. */
    /** `name` is the last that the token and its character agreed on. */
    Token: { rollwire: { table: string; character: string; uuid: string; name?: string | null } };
    ActiveEffect: { rollwire: { icon: true } };
    /** One that was begun with no connection is taken back to before its first round. */
    Combat: { rollwire: { table?: string; begunAlone?: boolean } };
    Combatant: { rollwire: { character: string } };
  }

  interface ReadyGame {
    /** Dice So Nice, if it is enabled. */
    dice3d?: {
      waitFor3DAnimationByMessageID(id: string): Promise<boolean>;
      showForRoll(roll: Roll.Any, user: User, synchronize: boolean): Promise<boolean>;
    };
  }

  interface ModuleConfig {
    rollwire: { api: object };
  }

  interface RequiredModules {
    rollwire: true;
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** Documented in version 13, but only in the typings of version 14. */
      clientSettingChanged: (key: string) => void;
      "rollwire.ready": (api: object) => void;
      "rollwire.status": (status: object) => void;
      "rollwire.entry": (entry: object) => void;
      "rollwire.roll": (entry: object) => void;
    }
  }
}
