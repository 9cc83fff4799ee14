// Which game or view the tab shows. The address has its pid or its name, so that a reload of the page comes back to it.
import { computed, effect, signal } from "@preact/signals";
import { Game } from "./game";
import type { Opened } from "./methods";
import { notice, notifyError } from "./notice";
import { sleep } from "./pace";
import { call } from "./server";

/** How long the user's last actions have to finish when they leave a game. One that hangs must not keep them there. */
const leaveGraceMS = 2000;

export const currentGame = signal<Game>();

export const views = { "": "Games and tests", compare: "Compare", explore: "Explore" };
export type View = keyof typeof views;

const hashAtLoad = location.hash.slice(1);
/** What the tab shows while it shows no game. */
export const currentView = signal(Object.hasOwn(views, hashAtLoad) ? (hashAtLoad as View) : "");

const pidAtLoad = Number(hashAtLoad);
const pid = computed(() => currentGame.value?.status.value?.pid);

effect(() => {
  const hash = pid.value ?? currentView.value;
  history.replaceState(null, "", hash ? `#${hash}` : location.pathname);
  document.title = currentGame.value ? `${currentGame.value.opened.title} · ebipilot` : "ebipilot";
});

/** Shows the game that the server has just opened for this tab, or none. */
export function showGame(opened?: Opened) {
  currentGame.value?.close();
  currentGame.value = opened && new Game(opened);
  notice.value = undefined;
}

export function attach(pid: number): Promise<void> {
  return call("attach", { pid }).then(showGame, notifyError);
}

export async function reopenGame() {
  if (pidAtLoad) {
    await attach(pidAtLoad);
  }
}

/** Goes back to the start page. With "exit" the game is ended, and otherwise left as it is. */
export async function leaveGame(how: "detach" | "exit") {
  const game = currentGame.value;
  await Promise.race([game?.inOrder(async () => {}), sleep(leaveGraceMS)]);
  // The server would wait for a replay that is under way.
  game?.past.cancel();
  await call(how, {}).then(() => showGame(), notifyError);
}
