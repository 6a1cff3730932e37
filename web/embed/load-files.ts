/** Empty in the one-file page. Its query names the build, which keeps a cache from mixing two. */
export const ownAddress = (document.currentScript as HTMLScriptElement).src;

export const beside = (name: string) => new URL(name + new URL(ownAddress).search, ownAddress).href;

/** Runs a script of the site, or applies a style sheet. `contents` names it in an error. */
export function loadFile(name: string, contents: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${contents} could not be downloaded.`));
    const element = name.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside(name) })
      : Object.assign(document.createElement("script"), { src: beside(name) });
    document.head.append(Object.assign(element, { onload, onerror }));
  });
}
