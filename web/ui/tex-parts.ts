/** Plain text and `$TeX$` by turns. As in Pandoc, there is no space just inside the dollars, so that prices stay text. */
export const texParts = (text: string) => text.split(/\$(?!\s)([^$]*[^$\s])\$/);

/** A line may break after any plus or minus, but not inside brackets as short as (m_1 + m_2). */
export const withShortBracketsWhole = (tex: string) =>
  tex.replace(/\([^()]{1,40}\)/g, (group) =>
    /\d{8}/.test(group) ? group : group.replace(/ [+-] /g, "$&\\nobreak "),
  );
