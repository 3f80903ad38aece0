import display from "@fontsource/fraunces/files/fraunces-latin-600-normal.woff2";
import displayExtended from "@fontsource/fraunces/files/fraunces-latin-ext-600-normal.woff2";
import text from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

const FACES: [family: string, url: string, FontFaceDescriptors][] = [
  ["Rollwire Text", text, { weight: "100 900" }],
  ["Rollwire Display", display, { weight: "400 900" }],
  ["Rollwire Display", displayExtended, { weight: "400 900", unicodeRange: "U+100-24F" }],
];

/** By script, since a style sheet inside a shadow root cannot declare a font. */
export function addFonts(): void {
  for (const [family, url, descriptors] of FACES) {
    document.fonts.add(new FontFace(family, `url("${url}")`, { ...descriptors, display: "swap" }));
  }
}
