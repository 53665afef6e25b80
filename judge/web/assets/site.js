// Conveniences only: every page works without this file.
"use strict";

const POLL_MS = 300;
const SLOW_POLL_MS = 2000;

// The server renders and escapes the result; this only swaps it in.
async function followResult(result) {
  let shown = "";
  for (let polls = 0; result.querySelector("[data-pending]"); polls++) {
    const eager = polls < 100 && !document.hidden;
    await new Promise((resume) => setTimeout(resume, eager ? POLL_MS : SLOW_POLL_MS));
    try {
      const reply = await fetch(result.dataset.from);
      if (reply.status === 401) return location.reload();
      const fresh = reply.ok ? await reply.text() : shown;
      if (fresh !== shown) result.innerHTML = shown = fresh;
    } catch {
      // The server is restarting, and will go on with the grading.
    }
  }
  const verdict = document.getElementById("verdict").textContent;
  document.getElementById("announcement").textContent = verdict;
}

// navigator.clipboard is missing over plain HTTP, as in a classroom.
function copySample(button) {
  const sample = button.closest("figure").querySelector("pre");
  const fill = (event) => {
    event.clipboardData.setData("text/plain", sample.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  getSelection().selectAllChildren(sample);
  if (document.execCommand("copy")) button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function chooseLanguage(upload) {
  const menu = upload.form.elements.language;
  const name = upload.files[0]?.name.toLowerCase() ?? "";
  const fits = (option) => option.dataset.extensions.split(" ").some((end) => name.endsWith(end));
  const option = [...menu.selectedOptions, ...menu.options].find(fits);
  if (option) option.selected = true;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copySample(target);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "source_file") chooseLanguage(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

// A double click must not submit twice.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy === "true") event.preventDefault();
  event.target.ariaBusy = "true";
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = "false";
});

for (const time of document.querySelectorAll("time")) {
  const format = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, format);
}

const result = document.getElementById("result");
if (result) followResult(result);
