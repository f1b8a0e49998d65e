// Games, played by clicks.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, clickOn, computerHasPlayed, link, moves, shown, turn, visit } from "./site.js";

const FOUNDING_GAMES = [
  "ashta-kashte",
  "chakravyuh",
  "chaturaji",
  "chaturanga-al-adli",
  "dasapada",
  "mathura-chaupad",
  "shikaar",
];
/** A short game of each family. */
const FAMILIES = { battle: "chakravyuh", race: "pente-grammai-schadler", sowing: "oware", lines: "nine-mens-morris" };
const CHESS = "/play/chaturanga-al-adli";

/** The whole board and the turn's buttons are on the screen, and neither covers the other. */
async function assertInSight(page) {
  const { board, panel, buttons, height } = await page.evaluate(() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect().toJSON());
    return { board: boxes(".board > svg")[0], panel: boxes(".turn")[0], buttons: boxes(".turn .button"), height: innerHeight };
  });
  assert.ok(board.top >= -1 && board.bottom <= panel.top + 1, `the board is hidden at ${page.url()}`);
  for (const button of buttons) assert.ok(button.bottom <= height + 1, `a button is below the fold at ${page.url()}`);
}

for (const [family, game] of Object.entries(FAMILIES)) {
  for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const playToTheEnd = async (page) => {
      await shown(page, "The aim");
      await page.locator("#seats input[type=checkbox]").last().check();
      await turn(page, () => page.getByRole("button", { name: "Apply" }).click());
      await computerHasPlayed(page);
      for (let clicks = 0; (await page.locator("#again").count()) === 0; clicks++) {
        assert.ok(clicks < 600, "the game does not end");
        await clickOn(page);
        if (size === "phone") await assertInSight(page);
      }
      assert.match(await page.locator(".turn .status").innerText(), /^(\w+ wins|Drawn) (by|on) /);
    };
    visit(`play a ${family} game to its end on a ${size}`, `/play/${game}?seed=1&level=weak`, playToTheEnd, options);
  }
}

for (const game of FOUNDING_GAMES) {
  visit(`play ${game} by clicking`, `/play/${game}?seed=1`, async (page) => {
    let landings = 0;
    for (let clicks = 0; landings < 4; clicks++) {
      assert.ok(clicks < 80, "no piece moves");
      landings += await clickOn(page);
    }
    await page.locator(".used").waitFor();
    const [made, board] = [moves(page), await page.locator(".board").innerHTML()];
    await page.reload();
    assert.equal(await page.locator(".board").innerHTML(), board);
    await turn(page, () => link(page, "Undo").click());
    assert.ok(moves(page).length < made.length);
  });
}

visit("turn the ring", "/play/chakravyuh?moves=a2a3+f2f3", async (page) => {
  await turn(page, () => link(page, "The ring turns anticlockwise").click());
  assert.equal(moves(page).at(-1), "rot+");
});

visit("choose a promotion", "/play/chakravyuh?position=white:+Kc1+Ph2^;+black:+Kf1", async (page) => {
  await turn(page, () => link(page, "Pick up the Pawn").click());
  await clickOn(page);
  await turn(page, () => link(page, "becoming Knight").click());
  assert.match(moves(page).at(-1), /n$/);
});

visit("play the computer by keyboard, then save and load", "/play/chaturanga-al-adli", async (page) => {
  await page.getByLabel("Black", { exact: true }).check();
  await page.getByLabel("Level").selectOption("weak");
  await turn(page, () => page.getByRole("button", { name: "Apply" }).click());
  await turn(page, () => link(page, "Pick up the Bhata on e2").press("Enter"));
  await page.keyboard.press("Enter");
  await shown(page, "Moves (2)");
  const made = moves(page);
  assert.equal(made[0], "e2e3");
  await page.getByText("Cite, save or load").click();
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download the game").click()]);
  await page.goto("/rulesets");
  await page.getByLabel("Load a file").setInputFiles(await download.path());
  await shown(page, "Moves (2)");
  assert.deepEqual(moves(page), made);
});

visit(
  "play with scripts off",
  "/play/ashta-kashte?seed=1",
  async (page) => {
    while (!(await clickOn(page))) assert.ok(moves(page).length < 40, "no piece moves");
    await page.locator(".used").waitFor();
  },
  { javaScriptEnabled: false },
);

visit("turn a ring that has one piece on it", "/play/chakravyuh?position=white:+Kc1+Qa3;+black:+Kh1+Pg2", async (page) => {
  await link(page, "The ring turns clockwise").waitFor();
  await turn(page, () => link(page, "The ring turns anticlockwise").click());
  await shown(page, "Dark corners mark the last move");
});

visit("follow a relay lap by lap", "/play/hus-damara", async (page) => {
  await turn(page, () => link(page, "Sow a1").click());
  const [made, end] = [moves(page), await page.locator(".board > svg").textContent()];
  await turn(page, () => link(page, "Follow it step by step").click());
  await shown(page, "Step 1 of");
  assert.notEqual(await page.locator(".board > svg").textContent(), end);
  await turn(page, () => link(page, "Later").click());
  await shown(page, "Step 2 of");
  await turn(page, () => link(page, "Back to the game").click());
  assert.deepEqual(moves(page), made);
});

visit("make a chain of hops one at a time", "/play/english-draughts?position=black:+a1;+white:+b2+d4+h8;+turn:+black", async (page) => {
  await clickOn(page);
  await clickOn(page);
  await shown(page, "So far");
  assert.deepEqual(moves(page), []);
  await clickOn(page);
  assert.equal(moves(page).length, 1);
});

visit("an ending that rests on an assumed rule shows it", `${CHESS}?position=7k/5K2/6p1/7P/8/8/8/8+w`, async (page) => {
  await turn(page, () => link(page, "Pick up the Bhata on h5").click());
  await turn(page, () => link(page, /takes Bhata g6/).click());
  await page.locator(".used .rule.assumed").first().waitFor();
});

visit("a draw with kings on the board shows the assumed rule that decided it", "/play/chaturaji?position=red:+Ke5;+green:+Kh4+Pe4;+yellow:+Kd1;+black:+Ka5&moves=5", async (page) => {
  await turn(page, () => link(page, /Pick up the .* on e5/).click());
  await turn(page, () => link(page, /e5 takes/).click());
  await shown(page, "Drawn by");
  await page.locator(".used .rule.assumed").getByText("No forces are left").waitFor();
});

visit("looking back keeps the game", `${CHESS}?moves=e2e3+e7e6+a1a3+a8a6`, async (page) => {
  const whole = moves(page);
  await turn(page, () => link(page, "Start").click());
  await turn(page, () => link(page, "Pick up the Bhata on d2").click());
  await shown(page, "This is an earlier position");
  assert.deepEqual(moves(page), whole);
  await page.getByText("Players", { exact: true }).click();
  await turn(page, () => page.getByRole("button", { name: "Apply" }).click());
  await shown(page, "This is an earlier position");
  assert.deepEqual(moves(page), whole);
  await turn(page, () => link(page, "Pick up the Bhata on d2").click());
  await turn(page, () => page.locator(".board .target").click());
  assert.deepEqual(moves(page), ["d2d3"]);
  await turn(page, () => link(page, "Undo").click());
  assert.deepEqual(moves(page), whole);
});

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const goBack = async (page) => {
    while (moves(page).length < 8) await clickOn(page);
    const whole = moves(page);
    await link(page, "Back").scrollIntoViewIfNeeded();
    const { x, y } = await link(page, "Back").boundingBox();
    for (let clicks = 0; clicks < 5; clicks++) await turn(page, () => page.mouse.click(x + 10, y + 10));
    assert.deepEqual(moves(page), whole);
    assert.equal(new URL(page.url()).searchParams.get("at"), String(whole.length - 5));
  };
  visit(`Back stays in one spot on a ${size}`, "/play/royal-game-of-ur-finkel?seed=1", goBack, options);
}

visit("a seat that is ticked counts without Apply", "/play/chaturaji?computer=black&level=random&seed=1", async (page) => {
  await page.getByLabel("Yellow", { exact: true }).check();
  await clickOn(page);
  assert.deepEqual(new URL(page.url()).searchParams.getAll("computer"), ["black", "yellow"]);
});

visit("a saved game that was cut off is refused", "/rulesets", async (page) => {
  const saved = await (await page.request.get(`${CHESS}/saved.game?moves=e2e3+e7e6`)).text();
  page.removeAllListeners("console");
  await page.getByLabel("Load a file").setInputFiles({ name: "cut.game", mimeType: "text/plain", buffer: Buffer.from(saved.slice(0, -12)) });
  await shown(page, "the file is cut off");
});
