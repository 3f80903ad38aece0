import { lazy } from "../kit/lazy";

export const SheetForm = lazy(async () => (await import("./SheetForm")).SheetForm);
