// Puts the page together: a tab for each panel that can work here, and the transport bar.
import "./page.css";
import { element } from "./dom";
import { NavigationLab } from "./labs/navigation_lab";
import { PostureLab } from "./labs/posture_lab";
import type { AgentReference, Link } from "./link";
import { Minds } from "./minds/minds";
import type { Panel } from "./panel";
import { rewinder } from "./rewinder";
import { Live } from "./run/live";
import { Replay, type Recording } from "./run/replay";
import { ScenePanel } from "./scene/scene_panel";
import { SweepPanel } from "./scene/series";
import { transport } from "./transport";

const tabList = element("nav", { role: "tablist" });
const header = element("header", {}, element("h1", {}, "conatus"), tabList);
const main = element("main");
const tabs = new Map<string, { button: HTMLElement; holder: HTMLElement; panel: Panel }>();

function addTab(id: string, title: string, panel: Panel): void {
  const button = element("button", { role: "tab", onclick: () => open(id) }, title);
  const holder = element("div", { role: "tabpanel", ariaLabel: title }, panel.root);
  tabs.set(id, { button, holder, panel });
  tabList.append(button);
  main.append(holder);
}

function open(id: string): void {
  history.replaceState(null, "", `#${id}`);
  showTabOfAddress();
}

function showTabOfAddress(): void {
  const chosen = tabs.get(location.hash.slice(1)) ?? [...tabs.values()][0];
  for (const tab of tabs.values()) {
    const isChosen = tab === chosen;
    if (tab.button.ariaSelected === String(isChosen)) continue;
    tab.button.ariaSelected = String(isChosen);
    tab.holder.hidden = !isChosen;
    tab.panel.setVisible(isChosen);
  }
}

function watch(link: Link): HTMLElement {
  const minds = new Minds(link);
  const inspect = (agent: AgentReference): void => {
    open("minds");
    minds.pick(agent);
  };
  let lastStop: number | undefined;
  const run = new Live(link, (status) => {
    if (status.stop && status.stop.number !== lastStop) open("minds");
    lastStop = status.stop?.number;
    minds.update(status);
  });
  addTab("scene", "Scene", new ScenePanel(run, inspect));
  addTab("minds", "Minds", minds);
  const { button, slider } = rewinder(run);
  return transport(run, button, slider);
}

function replay(recording: Recording): HTMLElement {
  const run = new Replay(recording);
  document.title = `${recording.name} · conatus`;
  addTab("scene", "Scene", new ScenePanel(run));
  run.play();
  return transport(run);
}

/** Fills the window. With no recording, it follows the link's live run. */
export function showViewer(link: Link, recording: Recording | null): void {
  if (!recording) header.append(watch(link));
  else if (recording.charts) addTab("series", "Series", new SweepPanel(recording.charts));
  else if (recording.records.length > 0) header.append(replay(recording));
  if (!recording || recording.served) {
    addTab("posture", "Posture lab", new PostureLab(link));
    addTab("navigation", "Navigation lab", new NavigationLab(link));
  }
  document.body.append(header, main);
  addEventListener("hashchange", showTabOfAddress);
  showTabOfAddress();
}
