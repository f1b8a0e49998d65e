// The evidence, and the pages of rulesets.

import assert from "node:assert/strict";
import { DESKTOP, PHONE, link, shown, turn, visit } from "./site.js";

visit("search, open a record and step through a claim", "/", async (page) => {
  await page.getByRole("searchbox").fill("stalemated");
  await page.keyboard.press("Enter");
  await page.locator("mark").first().waitFor();
  await link(page, "DLP.Evidence.1983").click();
  await turn(page, () => page.locator("#claim-stalemate").getByText("Show on the board").click());
  await shown(page, "Step 0 of 1");
  await turn(page, () => link(page, "Forward").click());
  await shown(page, "Black wins by stalemate.");
  await page.goBack();
  await shown(page, "Step 0 of 1");
});

visit(
  "copy a citation",
  "/records/1983",
  async (page) => {
    await page.getByRole("button", { name: "Copy" }).first().click();
    await shown(page, "Copied");
    assert.match(await page.evaluate("navigator.clipboard.readText()"), /^Murray.*1913/);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("zoom and drag the map, and open a find-spot", "/?game=Senet&region=Cyprus", async (page) => {
  const map = page.locator(".map .near");
  const view = async () => (await map.getAttribute("viewBox")).split(" ").map(Number);
  const fitted = await view();
  await page.getByRole("button", { name: "Zoom in" }).click();
  const zoomed = await view();
  assert.ok(zoomed[2] < fitted[2]);
  const { x, y, width, height } = await map.boundingBox();
  const middle = [x + width / 2, y + height / 2];
  await page.mouse.move(...middle);
  await page.mouse.down();
  await page.mouse.move(middle[0] + 80, middle[1], { steps: 4 });
  await page.mouse.up();
  assert.ok((await view())[0] < zoomed[0]);
  await map.press("0");
  assert.deepEqual(await view(), fitted);
  await page.mouse.click(...middle);
  await page.waitForURL("**/records/kition");
});

visit("switch a reading, and see a verdict change", "/rulesets/chaturanga-al-adli", async (page) => {
  assert.equal(await page.locator(".contradicted").count(), 0);
  await turn(page, () => link(page, "stalemated-loses").click());
  await shown(page, "This option changes 1 verdict.");
  assert.match(await page.locator("#verdicts").innerText(), /1 contradicted/);
});

visit("dots that would hide one another merge, and part when zoomed", "/?game=Mehen&near=30,31,50", async (page) => {
  const dots = page.locator(".map g:not(.away) > .site");
  await page.locator(".map .names").getByText("Egypt").waitFor();
  await page.locator(".map .near").press("+");
  const apart = await dots.count();
  for (let steps = 0; steps < 6; steps++) await page.locator(".map .near").press("-");
  assert.ok(apart >= 2);
  assert.equal(await dots.count(), 1);
});

visit("Back leaves no filter in the form that the page does not have", "/", async (page) => {
  await page.getByText("Filters and search syntax").click();
  await page.getByLabel("Region or country").fill("Cyprus");
  await page.getByRole("button", { name: "Apply" }).click();
  await page.waitForURL(/region=Cyprus/);
  await page.goBack();
  await page.getByRole("searchbox").fill("chess");
  await page.keyboard.press("Enter");
  await page.waitForURL(/q=chess/);
  assert.equal(new URL(page.url()).searchParams.get("region"), "");
});

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const firstMatchIsInSight = async (page) => {
    const { y, height } = await page.locator("#matches h3").first().boundingBox();
    assert.ok(y + height < options.viewport.height);
  };
  visit(`the first match is in sight on a ${size}`, "/?q=chess", firstMatchIsInSight, options);
}

visit("browse the games by family, and find one by name", "/rulesets", async (page) => {
  await page.locator(".facets").getByRole("link", { name: "Race" }).first().click();
  await page.getByRole("searchbox").fill("ashta");
  await page.keyboard.press("Enter");
  await page.waitForURL(/family=race&q=ashta/);
  await link(page, "Play Ashta").click();
  await shown(page, "to throw");
});

visit(
  "no page is wider than a phone",
  "/",
  async (page) => {
    const games = ["chakravyuh", "chaturaji", "dasapada", "mathura-chaupad", "shikaar", "ashta-kashte"];
    const pages = games.flatMap((game) => [`/rulesets/${game}`, `/play/${game}`]);
    for (const address of ["/", "/?q=chess", "/bibliography", "/records/1983", "/rulesets", "/play/chaturanga-al-adli", "/rulesets/chaturanga-al-adli", ...pages]) {
      await page.goto(address);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    }
  },
  PHONE,
);
