// Firefox and WebKit as distributions build them, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder, type WebDriver } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { ensureFirefox, ensureGeckodriver } from "../../tools/toolchain/firefox.ts";
import { deadEnd, QUIET_ENV } from "./firefox.ts";

/** A session with a home folder of its own. It ends with the test. */
async function drive(context, program, env, capabilities, afterwards) {
  const home = await mkdtemp(join(tmpdir(), "least-action-"));
  const service = new DriverService.Builder(program)
    .setLoopback(true)
    .setEnvironment({ ...env, HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home })
    .build();
  let driver: WebDriver | undefined;
  context.after(async () => {
    await driver?.quit().catch(() => {});
    await service.kill();
    afterwards();
    // A browser may write here after its driver has gone. Unlike rmSync, rm lists the folder again at each retry.
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  });
  const server = await service.start(120_000);
  driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities(capabilities)
    .build();
  await driver.manage().window().setRect({ width: 1200, height: 900 });
  return driver;
}

export async function driveFirefox(context) {
  const { path, env } = await ensureFirefox();
  const geckodriver = await ensureGeckodriver();
  const { server, preferences } = await deadEnd();
  const options = { binary: path, args: ["--headless"], prefs: preferences };
  const capabilities = { browserName: "firefox", "moz:firefoxOptions": options };
  return drive(context, geckodriver, { ...env, ...QUIET_ENV }, capabilities, () =>
    server.close().closeAllConnections(),
  );
}

export async function driveWebKit(context, programs) {
  const display = spawn(
    programs.xvfb,
    ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"],
    {
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const [number] = await Promise.race([once(display.stdout, "data"), once(display, "close")]);
  const env = {
    ...process.env,
    DISPLAY: `:${String(number).trim()}`,
    GDK_BACKEND: "x11",
    MESA_SHADER_CACHE_DISABLE: "true",
  };
  return drive(context, programs.driver, env, { browserName: "MiniBrowser" }, () => display.kill());
}
