import { createContext } from "preact";

/** How many times larger than usual a canvas draws its type and lines. CSS has the same number as `--magnify`. */
export const Magnification = createContext(1);
