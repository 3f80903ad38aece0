/** A value in the browser's storage. Where storage is blocked, it lasts until the page closes. */
export class StoredValue<T> {
  private unsaved?: T;

  constructor(
    private readonly storage: "localStorage" | "sessionStorage",
    private readonly name: string,
  ) {}

  /** Servers behind one origin, under different path prefixes, keep their seats apart. */
  private get key(): string {
    return `rollwire:${new URL(".", location.href).pathname}:${this.name}`;
  }

  get(): T | undefined {
    try {
      return JSON.parse(window[this.storage].getItem(this.key) ?? "null") ?? this.unsaved;
    } catch {
      return this.unsaved;
    }
  }

  /** Calls `react` whenever another tab changes it. */
  onChangeElsewhere(react: () => void): void {
    addEventListener("storage", ({ key }) => key === this.key && react());
  }

  set(value: T | undefined): void {
    try {
      if (value === undefined) window[this.storage].removeItem(this.key);
      else window[this.storage].setItem(this.key, JSON.stringify(value));
    } catch {
      this.unsaved = value;
    }
  }
}
