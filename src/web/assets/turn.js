// Follows the links of a `[data-turns]` region by replacing just that region,
// so that scroll, focus and open drawers survive from one move to the next.

/** Long enough to see each throw and move that the computer makes. */
const PAUSE_MS = 600;
const REGION = "[data-turns]";
/** Where the keyboard goes when what it was on has gone, in order of preference. */
const NEXT_FOCUS = [".choosing .gesture", ".table .target", ".table .movable", "#go"];

let timer = 0;
let pending = new AbortController();
/** The path and query of the region on view. */
let shown = location.pathname + location.search;

/** @param {URL} url */
function staysHere(url) {
  const paths = [location.pathname, `${location.pathname}/next`];
  return url.origin === location.origin && paths.includes(url.pathname);
}

/**
 * A seat that was ticked or a level that was chosen counts from the next step, with or without Apply.
 * @param {URL} url
 */
function addUnsentSeats(url) {
  for (const box of document.querySelectorAll("#seats input[type=checkbox]")) {
    if (!(box instanceof HTMLInputElement) || box.checked === box.defaultChecked) continue;
    url.searchParams.delete(box.name, box.value);
    if (box.checked) url.searchParams.append(box.name, box.value);
  }
  const level = document.querySelector("#seats option:checked:not([selected])");
  if (level instanceof HTMLOptionElement) url.searchParams.set("level", level.value);
}

/** On a small screen, brings the board into sight together with the turn. */
function showTable() {
  const [table, board, turn] = ["#table", "#table .board > svg", "#table .turn"].map((part) => document.querySelector(part));
  if (!table || !board || !turn || getComputedStyle(turn).position !== "sticky") return;
  const { top, bottom } = board.getBoundingClientRect();
  if (top < 0 || bottom > turn.getBoundingClientRect().top) table.scrollIntoView();
}

/**
 * @param {URL} url
 * @param {"push" | "replace" | "none"} entry What to do to the browser's history.
 */
async function turnTo(url, entry) {
  if (entry !== "none") addUnsentSeats(url);
  clearTimeout(timer);
  pending.abort();
  const { signal } = (pending = new AbortController());
  document.querySelector(REGION)?.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const region = page.querySelector(REGION);
    if (!region) throw new Error("the answer is another kind of page");
    if (entry !== "none") history[`${entry}State`](null, "", response.url + url.hash);
    shown = location.pathname + location.search;
    document.title = page.title;
    replace(region, url.hash.slice(1));
    playUnasked();
  } catch {
    // The browser can show what went wrong better than this can.
    if (!signal.aborted) location.assign(url);
  }
}

/**
 * @param {Element} region
 * @param {string} fragment The id of the element that is to stay where it is on the screen.
 */
function replace(region, fragment) {
  const old = document.querySelector(REGION);
  const top = () => document.getElementById(decodeURIComponent(fragment))?.getBoundingClientRect().top ?? 0;
  const [before, focused] = [top(), document.activeElement];
  const hadFocus = old?.contains(focused);
  for (const drawer of old?.querySelectorAll("details[id]") ?? []) {
    region.querySelector(`#${drawer.id}`)?.toggleAttribute("open", drawer.hasAttribute("open"));
  }
  old?.replaceWith(region);
  scrollBy(0, top() - before);
  // The buttons that step through the game stay under the finger, whatever else moves.
  if (!focused?.closest(".steps, .drawers")) showTable();
  if (hadFocus) refocus(region, focused?.id ?? "", decodeURIComponent(fragment));
  const announcer = document.getElementById("announcer");
  const news = [...region.querySelectorAll(".earlier strong, .told, .status, .advice, .prompt")];
  if (announcer) announcer.textContent = news.map((line) => line.textContent).join(" ");
}

/**
 * @param {Element} region
 * @param {string} id Of what had the focus.
 * @param {string} fragment
 */
function refocus(region, id, fragment) {
  const same = id === "go" ? null : document.getElementById(id);
  const next = NEXT_FOCUS.map((selector) => region.querySelector(selector)).find(Boolean);
  const target = same ?? next ?? document.getElementById(fragment);
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (!target.matches("a, button")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function playUnasked() {
  const link = document.querySelector("a[data-unasked]");
  if (link instanceof HTMLAnchorElement) timer = window.setTimeout(() => turnTo(new URL(link.href), "replace"), PAUSE_MS);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest(`${REGION} a[href]`) : null;
  const href = link?.getAttribute("href");
  if (!href || href.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(href, location.href);
  if (!staysHere(url)) return;
  event.preventDefault();
  void turnTo(url, "push");
}

/** @param {SubmitEvent} event */
function sendForm(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "get" || !form.closest(REGION)) return;
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form, event.submitter)) url.searchParams.append(name, String(value));
  event.preventDefault();
  void turnTo(url, "push");
}

export function enableTurns() {
  if (!document.querySelector(REGION)) return;
  document.addEventListener("click", followLink);
  document.addEventListener("submit", sendForm);
  addEventListener("popstate", () => {
    if (shown !== location.pathname + location.search) void turnTo(new URL(location.href), "none");
  });
  playUnasked();
}
