import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useTable } from "../connection/hooks";
import { Loading } from "./lazy";

interface Props {
  /** The only form that the children need, if it is known. The catalogue's outline may have it. */
  form?: string;
  children: ComponentChildren;
}

/** Draws its children once the catalogue's forms have come. */
export function WithForms({ form, children }: Props) {
  const table = useTable();
  const isReady = table.hasWholeCatalogue || Boolean(form && table.catalogue.forms[form]);
  useLayoutEffect(() => {
    if (!isReady) void table.completeCatalogue();
  }, [table, isReady]);
  return isReady ? children : <Loading />;
}
