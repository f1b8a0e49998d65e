// Drives `ludarium serve` in Chromium. LUDARIUM names the program (by default
// the debug build), and CHROMIUM the browser (by default `chromium` on PATH).

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

const FINDS = `id,game,latitude,longitude
kition,Senet,34.92,33.63
giza,Mehen,29.98,31.13
saqqara,Mehen,29.87,31.22
lemba,Mehen,34.81,32.41
`;
const program = resolve(process.env.LUDARIUM ?? join(import.meta.dirname, "../../target/debug/ludarium"));
const folder = mkdtempSync(join(tmpdir(), "ludarium-"));
let browser, server, site;

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((path) => join(path, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("chromium is not on PATH");
}

function ludarium(...args) {
  return spawn(program, ["--db", "test.db", ...args], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
}

before(async () => {
  writeFileSync(join(folder, "finds.csv"), FINDS);
  assert.deepEqual(await once(ludarium("import", "finds.csv"), "exit"), [0, null]);
  server = ludarium("serve", "--port", "0");
  [site] = await once(createInterface(server.stdout), "line");
  browser = await chromium.launch({ executablePath: findChromium() });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(folder, { recursive: true, force: true });
});

/** A test that starts at an address, and fails on any console error or request to another host. */
export function visit(name, address, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ baseURL: site, ...options });
    const page = await context.newPage();
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    await page.goto(address);
    await steps(page);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

export const link = (page, name) => page.getByRole("link", { name }).first();
export const shown = (page, text) => page.locator("main").getByText(text).first().waitFor();
export const moves = (page) => new URL(page.url()).searchParams.get("moves")?.split(" ") ?? [];

/** Does something, and waits for the page that it leads to. */
export async function turn(page, action) {
  const from = page.url();
  await action();
  await page.waitForURL((url) => url.href !== from);
  await page.locator("[data-turns]:not([aria-busy])").waitFor();
}

export const computerHasPlayed = (page) => page.locator("a[data-unasked]").waitFor({ state: "detached" });

/** Clicks whatever takes the game on, preferring the board. Says whether it put a piece down. */
export async function clickOn(page) {
  for (const way of [".choosing .gesture", ".board .target", ".board .movable", "#go"]) {
    const found = page.locator(way).first();
    if ((await found.count()) === 0) continue;
    await turn(page, () => found.click());
    await computerHasPlayed(page);
    return way === ".board .target";
  }
  assert.fail(`there is nothing to click at ${page.url()}`);
}
