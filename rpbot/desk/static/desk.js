// Every page works as plain HTML. This adds refreshing, clocks, copying, and forms that keep what was typed.

import { morph } from "./morph.js";

const POLL_MILLISECONDS = 2500;
const DOUBLE_TAP_MILLISECONDS = 350;
const words = document.body.dataset;
const main = document.querySelector("main");
let shownAt = performance.now();
let latestRefresh = 0;
let sending = 0;
let changedAt = -Infinity;

// `sent` is the form that has just been accepted, which alone is emptied.
async function refresh(sent) {
  const number = ++latestRefresh;
  const response = await fetch(location.href, { headers: sent ? {} : { "X-Desk": "poll" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (sent) {
    delete sent.dataset.touched;
    document.getElementById("notices").replaceChildren(...page.getElementById("notices").children);
  }
  if (!response.ok && !sent) {
    showTrouble(page.querySelector("main .said")?.textContent ?? words.offline);
    return;
  }
  showTrouble("");
  if (number === latestRefresh) {
    morph(main, page.querySelector("main"));
    morph(document.querySelector(".bar"), page.querySelector(".bar"));
    document.title = page.title;
    shownAt = performance.now();
  }
  sent?.reset();
  tickClocks();
}

function showTrouble(text) {
  Object.assign(document.getElementById("offline"), { textContent: text, hidden: !text });
}

async function poll() {
  if ("live" in main.dataset && !sending) await refresh().catch(() => showTrouble(words.offline));
  setTimeout(poll, POLL_MILLISECONDS);
}

// From the server's own count, so a phone with a wrong clock shows the right time left.
function tickClocks() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    const left = Math.round(clock.dataset.left - (performance.now() - shownAt) / 1000);
    const seconds = String(left % 60).padStart(2, "0");
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${seconds}` : words.overdue;
    clock.classList.toggle("urgent", left <= 60);
  }
}

function touch(element) {
  const form = element.closest("form");
  if (form) form.dataset.touched = "";
}

async function send(form, button) {
  const output = form.querySelector("output");
  const show = (text, bad) => {
    Object.assign(output, { textContent: text, className: bad ? "note bad" : "note" });
    output.scrollIntoView({ block: "nearest" });
  };
  touch(form);
  form.ariaBusy = "true";
  sending++;
  latestRefresh++;
  try {
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const body = new FormData(form, button);
    const response = await fetch(address, { method: "POST", body, headers: { "X-Desk": "form" } });
    const reply = await response.json();
    if (!reply.location) {
      if (form.querySelector("[data-one-guess]")) form.reset(); // Or a second press would spend another.
      show(reply.text, !response.ok);
    } else if (reply.location === location.pathname + location.search) {
      form.closest("details")?.removeAttribute("open");
      await refresh(form);
      changedAt = performance.now();
      main.querySelector("form.reply")?.scrollIntoView({ block: "nearest" });
    } else {
      location.assign(reply.location);
    }
  } catch {
    show(words.offline, true);
  } finally {
    form.ariaBusy = null;
    sending--;
  }
}

async function copy(button) {
  const source = button.closest(":has([data-text])").querySelector("[data-text]");
  touch(button); // What is marked as sent must be what was copied, even if the dealer adds a line meanwhile.
  try {
    await navigator.clipboard.writeText(source.textContent);
  } catch {
    // A desk reached over a home network is not a "secure context", and has no clipboard API.
    const box = Object.assign(document.createElement("textarea"), { value: source.textContent, readOnly: true });
    button.after(box);
    box.select();
    if (!document.execCommand("copy")) return;
    box.remove();
  }
  button.textContent = `✓ ${words.copied}`;
}

function pick(button) {
  const box = button.closest(".picker").querySelector("textarea");
  const names = box.value.split("\n").filter((name) => name.trim());
  const without = names.filter((name) => name.trim() !== button.dataset.name);
  box.value = (without.length < names.length ? without : [...names, button.dataset.name]).join("\n");
  box.rows = Math.min(Math.max(names.length + 1, 3), 10);
  touch(box);
  markPicked(button.closest(".picker"));
}

function markPicked(picker) {
  const names = picker.querySelector("textarea").value.split("\n").map((name) => name.trim());
  for (const button of picker.querySelectorAll("[data-name]")) button.ariaPressed = names.includes(button.dataset.name);
}

async function suggest(search) {
  const picker = search.closest(".picker");
  const text = search.value;
  const response = await fetch(`${picker.dataset.source}?${new URLSearchParams({ q: text })}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (text !== search.value) return;
  picker.querySelector(".pills").replaceChildren(...page.querySelectorAll("[data-name]"));
  markPicked(picker);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  // The next reply slides under the finger, and a double tap must not mark that one as sent too.
  if (form.matches(".reply") && performance.now() - changedAt < DOUBLE_TAP_MILLISECONDS) return;
  if (form.ariaBusy || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  send(form, button);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-name]")) pick(target);
  if (target.matches("[data-back]")) history.back();
});

document.addEventListener("input", ({ target }) => {
  touch(target);
  if (target.matches(".picker textarea")) markPicked(target.closest(".picker"));
  if (target.matches(".picker [type=search]")) suggest(target);
  if (target.matches("[data-all]")) {
    for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = target.checked;
  }
  if (target.matches("[data-most]")) {
    target.form.querySelector("output").textContent = ""; // It spoke of another file.
    target.setCustomValidity(target.files[0]?.size > target.dataset.most ? target.dataset.tooLarge : "");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.target.matches(".picker [type=search]")) event.preventDefault();
  if ((event.ctrlKey || event.metaKey) && event.target.matches("#say textarea")) event.target.form.requestSubmit();
});

document.querySelectorAll(".picker").forEach(markPicked);
setInterval(tickClocks, 500);
setTimeout(poll, POLL_MILLISECONDS);
