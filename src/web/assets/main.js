// Every page works without this. It adds copy buttons, a map that zooms, a
// file picker, and moves that do not reload the page.

import { enableMap } from "./map.js";
import { enableTurns } from "./turn.js";

const CONFIRMATION_MS = 1500;

/** @param {HTMLElement} button */
async function copy(button) {
  const text = button.parentElement?.querySelector(".copied");
  if (!(text instanceof HTMLElement)) return;
  try {
    // As HTML too, so that a word processor keeps the italics.
    const [plain, rich] = [text.innerText.trim(), text.innerHTML];
    const item = new ClipboardItem({
      "text/plain": new Blob([plain], { type: "text/plain" }),
      "text/html": new Blob([rich], { type: "text/html" }),
    });
    await navigator.clipboard.write([item]);
    button.textContent = "Copied";
  } catch {
    // Away from localhost, plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(text);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), CONFIRMATION_MS);
}

/** @param {HTMLInputElement} picker */
async function load(picker) {
  const [file, box] = [picker.files?.[0], picker.form?.querySelector("textarea")];
  if (!file || !box) return;
  box.value = await file.text();
  picker.form?.requestSubmit();
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches("button.copy")) void copy(target);
});
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "file") void load(target);
});
// A page that Back restores keeps what was typed in it, which it does not show the results of.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.reset();
});
document.documentElement.classList.add("scripts");
document.querySelectorAll(".map").forEach(enableMap);
enableTurns();
