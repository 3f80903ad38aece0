/** What the module keeps in Foundry, declared for the typings. */

export const MODULE = "rollwire";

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
  tokens: Record<string, string>;
  /** The commands of hotbar macros that the other users must not read. */
  shortcuts: Record<string, object>;
}

export interface UserFlags {
  /** Not a secret: a new browser that names this seat must still be confirmed by a GM. */
  seat?: { table: string; id: string };
  /** A random key of the tab that most recently began to take a seat. */
  joining?: string;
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
    "rollwire.tokens": typeof Object;
    "rollwire.shortcuts": typeof Object;
    /** Version 14's name for `core.rollMode`. The installable typings are version 13's. */
    "core.messageMode": string;
  }

  interface FlagConfig {
    User: { rollwire: UserFlags };
    ChatMessage: { rollwire: CardFlags };
    Actor: {
      rollwire: { link?: { table: string; character: string; formerSheet: string } | null };
      core: { sheetClass?: string };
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
