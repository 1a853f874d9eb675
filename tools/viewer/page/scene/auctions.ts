// The latest auction, or an earlier one: its task, its bids and its winner.
import { element, fill } from "../dom";
import { countUntil } from "../run/history";
import type { Entry } from "../run/records";
import type { Run } from "../run/run";
import { listOf, numberOf, objectsOf, parse, structureOf, textOf, wordsOf } from "../run/terms";
import { rounded, write } from "./text";

const MOST_BIDS = 30;
const UTILITIES = ["performance", "internal", "external"];

function row(bidder: string, hasWon: boolean, ...cells: HTMLElement[]): HTMLElement {
  const name = element("th", { scope: "row" }, bidder, hasWon && " ✓");
  return element("tr", { className: hasWon ? "winner" : "" }, name, ...cells);
}

function utilityCell(bid: Record<string, unknown>, utility: string, largest: number): HTMLElement {
  const value = numberOf(bid[utility]);
  const weight = numberOf(bid[`${utility}_weight`]) ?? 1;
  const cell = element("td", { className: "figure", title: `weight ${rounded(weight)}` },
    value !== undefined && String(Number(value.toFixed(2))));
  cell.style.setProperty("--share", `${(100 * (value ?? 0)) / (largest || 1)}%`);
  return cell;
}

function taskRows({ bids: field, winner }: Entry): HTMLElement[] {
  const bids = objectsOf(field);
  const hasWon = (bid: Record<string, unknown>): boolean => bid.bidder === winner;
  const shown = [...bids.filter(hasWon), ...bids.filter((bid) => !hasWon(bid))].slice(0, MOST_BIDS);
  const largest = (utility: string): number =>
    Math.max(...shown.map((bid) => numberOf(bid[utility]) ?? 0));
  return [
    element("tr", {}, element("td"), ...UTILITIES.map((each) => element("th", {}, each))),
    ...shown.map((bid) => row(wordsOf(bid.bidder), hasWon(bid),
      ...UTILITIES.map((each) => utilityCell(bid, each, largest(each))))),
  ];
}

function seatRows({ bids, table }: Entry): HTMLElement[] {
  return listOf(bids).slice(0, MOST_BIDS).map((bid) => {
    const [bidder = "", offer = ""] = structureOf(parse(bid))?.terms.map(textOf) ?? [];
    return row(bidder, offer === table, element("td", {}, offer));
  });
}

function describe(auction: Entry): HTMLElement[] {
  const { kind, t, agent, task, rule, winner, table, bids } = auction;
  const isForSeat = kind === "seat_auction";
  const more = listOf(bids).length - MOST_BIDS;
  const outcome = isForSeat
    ? ["It chooses ", element("b", {}, wordsOf(table)), "."]
    : [element("b", {}, wordsOf(winner)), ` wins by the ${wordsOf(rule)} rule.`];
  return [
    element("code", {}, isForSeat ? "a seat" : textOf(parse(task))),
    element("p", {}, `${agent} calls at ${t.toFixed(1)} s. `, ...outcome),
    element("table", {}, ...(isForSeat ? seatRows(auction) : taskRows(auction))),
    element("p", { hidden: more <= 0 }, `and ${more} more bids`),
  ];
}

export class Auctions {
  readonly #place = element("span");
  readonly #earlier = element("button", { ariaLabel: "Earlier auction" }, "‹");
  readonly #later = element("button", { ariaLabel: "Later auction" }, "›");
  readonly #body = element("div");
  readonly root = element("section", { className: "auctions", ariaLabel: "Auctions" },
    element("div", {}, element("h2", {}, "Auction"), this.#earlier, this.#place, this.#later),
    this.#body);
  /** Without one, it follows the latest. */
  #held?: Entry;
  #shown?: Entry;

  constructor(private readonly run: Run) {}

  update(): void {
    const { history: { auctions }, time } = this.run;
    const last = countUntil(auctions, time) - 1;
    const held = this.#held ? auctions.indexOf(this.#held) : -1;
    const index = held >= 0 && held < last ? held : last;
    const auction = auctions[index];
    const turnTo = (other: number) => (): void => {
      this.#held = other < last ? auctions[other] : undefined;
      this.update();
    };
    this.root.hidden = !auction;
    Object.assign(this.#earlier, { disabled: index <= 0, onclick: turnTo(index - 1) });
    Object.assign(this.#later, { disabled: index === last, onclick: turnTo(index + 1) });
    write(this.#place, index === last ? "latest" : `${last - index} back`);
    if (auction && auction !== this.#shown) fill(this.#body, ...describe(auction));
    this.#shown = auction;
  }
}
