// The Scene tab: a picture of the run, with its timeline below and its figures beside it.
import "./scene.css";
import { element } from "../dom";
import type { AgentReference } from "../link";
import type { Panel } from "../panel";
import type { Run } from "../run/run";
import { ArtifactBoard } from "./artifact_board";
import { Auctions } from "./auctions";
import { Controls } from "./controls";
import { GridView } from "./grid_view";
import { JobBoard } from "./job_board";
import { Log } from "./log";
import { MessageDiagram } from "./message_diagram";
import { Metrics } from "./metrics";
import { RoomView } from "./room_view";
import { SeriesBoard } from "./series";
import { SpaceView } from "./space_view";
import { Timeline } from "./timeline";

// Words need not keep up with the picture.
const MILLISECONDS_BETWEEN_UPDATES = 200;

export class ScenePanel implements Panel {
  readonly root = element("div", { className: "scene" });
  readonly #room: RoomView;
  readonly #grid: GridView;
  readonly #space: SpaceView;
  readonly #diagram: MessageDiagram;
  readonly #message: HTMLElement;
  readonly #spaceSwitch = this.#switch("Spaces");
  readonly #messageSwitch = this.#switch("Messages");
  readonly #boards: { root: HTMLElement; update(): void }[];
  #isVisible = false;
  #picture?: RoomView | GridView | SpaceView | MessageDiagram | null = null;
  #wait: "over" | "quiet" | "wanted" = "over";

  /** `inspect` shows an agent's mind. Without it, picking an agent finds its timeline. */
  constructor(private readonly run: Run, inspect?: (agent: AgentReference) => void) {
    const pick = inspect ?? (({ label }: AgentReference): void => timeline.find(label));
    const pickFigure = (name: string): void => pick(run.history.agentAt(name, run.time));
    const timeline: Timeline = new Timeline(run, pick);
    const side = [
      new Controls(run), new JobBoard(run), new SeriesBoard(run), new Metrics(run),
      new Auctions(run), new ArtifactBoard(run, pickFigure),
      new Log(run, "problems"), new Log(run, "output"),
    ];
    this.#boards = [timeline, ...side];
    this.#room = new RoomView(run, pickFigure);
    this.#grid = new GridView(run, pickFigure);
    this.#space = new SpaceView(run, pickFigure);
    this.#diagram = new MessageDiagram(run, pick);
    this.#message = element("p", { className: "empty" },
      "There is nothing to draw so far. A scene needs messages between agents, a world, a grid, ",
      "a plane, a network, or the seating, posture or navigation library.",
      inspect && " The Minds tab shows what any agent believes and does.");
    this.root.append(
      element("div", {}, this.#room.root, this.#grid.root, this.#space.root, this.#diagram.root,
        this.#message,
        element("div", { className: "switches" }, this.#spaceSwitch.root, this.#messageSwitch.root),
        timeline.root),
      element("aside", {}, ...side.map(({ root }) => root)));
    run.onChange(() => this.#update());
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    this.#update();
  }

  #switch(name: string): { root: HTMLElement; box: HTMLInputElement } {
    const box = element("input", { type: "checkbox", onchange: () => this.#update() });
    return { root: element("label", {}, box, name), box };
  }

  #update(): void {
    const { floor, extent, history, messageCount } = this.run;
    const own = floor.grid ? this.#grid : extent && this.#room;
    const space = history.spaces.isEmpty ? undefined : this.#space;
    const diagram = messageCount + history.messages.length > 0 ? this.#diagram : undefined;
    const place = (this.#spaceSwitch.box.checked ? space : own) ?? own ?? space;
    const wanted = (this.#messageSwitch.box.checked ? diagram : place) ?? place ?? diagram;
    this.#spaceSwitch.root.hidden = !own || !space || wanted === diagram;
    this.#messageSwitch.root.hidden = !place || !diagram;
    const picture = this.#isVisible ? wanted : undefined;
    if (picture !== this.#picture) {
      for (const each of [this.#room, this.#grid, this.#space, this.#diagram])
        each.setVisible(each === picture);
    }
    this.#picture = picture;
    if (!this.#isVisible) return;
    this.#message.hidden = picture !== undefined;
    this.root.classList.toggle("undrawn", !picture);
    picture?.invalidate();
    this.#updateBoards();
  }

  #updateBoards(): void {
    if (this.#wait !== "over") {
      this.#wait = "wanted";
      return;
    }
    for (const board of this.#boards) board.update();
    this.#wait = "quiet";
    setTimeout(() => {
      const isWanted = this.#wait === "wanted";
      this.#wait = "over";
      if (isWanted) this.#updateBoards();
    }, MILLISECONDS_BETWEEN_UPDATES);
  }
}
