import { refuse } from "../../src/package/arguments.ts";
import { ScenarioError } from "../../src/package/errors.ts";
import { isObject, type JsonObject } from "../../src/package/json.ts";
import { asError } from "../store/errors.ts";
import type { CorePlayer } from "../store/player.ts";
import { obey } from "./commands.ts";

const VERSION = 1;

function post(message: JsonObject, origin: string) {
  // An opaque origin cannot be named. The message still goes to the parent alone.
  parent.postMessage({ leastAction: VERSION, ...message }, origin === "null" ? "*" : origin);
}

export function announce(event: string, details: object): void {
  if (parent !== window) post({ event, ...details }, "*");
}

function failure(thrown: unknown) {
  const field = thrown instanceof ScenarioError ? thrown.field : "";
  return { error: { message: asError(thrown).message, field } };
}

/** Answers every request of the parent window, also those that come while the player is starting. */
export function answerParent(started: Promise<CorePlayer>): void {
  if (parent === window) return;
  let turn: Promise<unknown> = started.catch(() => {});
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || !isObject(data) || !("leastAction" in data)) return;
    const { leastAction, id, ...request } = data;
    const begun = turn.then(() => started);
    const answered = begun
      .then((player) => {
        if (leastAction !== VERSION) refuse("leastAction", `this player speaks version ${VERSION}`);
        return obey(player, request);
      })
      .then((result) => post({ id, result }, origin))
      .catch((thrown) => post({ id, ...failure(thrown) }, origin));
    // Requests take effect in order. A read has a motion of its own, so the next need not wait for its end.
    turn = request.command === "read" ? begun.catch(() => {}) : answered;
  });
  started.then(
    () => post({ event: "ready" }, "*"),
    (thrown) => post({ event: "failed", ...failure(thrown) }, "*"),
  );
}
