import { render } from "preact";
import { createOpenPanel, OpenPanelContext } from "./panels/open-panel.ts";
import { PlayerRoot } from "./player/context.tsx";
import { createPresenting, PresentingContext } from "./present/entry.tsx";
import { followAddress } from "./shell/address.ts";
import { App } from "./shell/app.tsx";
import { guardClicks } from "./shell/clicks.ts";
import { AddressContext } from "./shell/context.ts";
import { loadEngine } from "./shell/load-engine.ts";
import { restoreTheme } from "./shell/theme-switch.tsx";
import { asError } from "./store/errors.ts";
import { createPlayer } from "./store/player.ts";

async function start(root: HTMLElement) {
  const player = createPlayer(await loadEngine());
  restoreTheme(player.appearance);
  const address = followAddress(player);
  guardClicks();
  root.replaceChildren();
  render(
    <PlayerRoot player={player}>
      <AddressContext.Provider value={address}>
        <OpenPanelContext.Provider value={createOpenPanel()}>
          <PresentingContext.Provider value={createPresenting()}>
            <App />
          </PresentingContext.Provider>
        </OpenPanelContext.Provider>
      </AddressContext.Provider>
    </PlayerRoot>,
    root,
  );
}

const root = document.getElementById("root") as HTMLElement;
start(root).catch((thrown) => {
  root.replaceChildren();
  render(
    <p class="splash" role="alert">
      Least Action could not start. It needs a recent browser with WebAssembly; if you have one, check your
      connection and reload. ({asError(thrown).message})
    </p>,
    root,
  );
});
