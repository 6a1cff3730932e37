// The build reads these for the schema, before it has generated anything that this file could import.

export const MAX_KEPT = 4;
export const MAX_LABEL = 60;
