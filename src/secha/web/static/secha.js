// What must happen in the browser itself: shortcuts, the focus, doubled clicks, dropped files,
// and remembered choices.

const last = (selector) => [...document.querySelectorAll(selector)].at(-1);

// Whether Tab has brought the focus where it is, and whether the last deed was to press Esc.
let tabbing = false;
let escaped = false;
document.addEventListener("pointerdown", () => (tabbing = escaped = false));
document.addEventListener("keyup", ({ key }) => {
  if (key !== "Control" && key !== "Meta") escaped = key === "Escape";
});

// What is typed between a shortcut and the field that it opens goes into that field.
const PATIENCE = 10000;
let early = null;
document.addEventListener("keydown", (event) => {
  if (early && (event.key === "Escape" || event.timeStamp > early.until)) early = null;
  if (!early || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter") early.entered = true;
  if (event.key === "Backspace") early.text = early.text.slice(0, -1);
  if (event.key.length === 1) early.text += event.key;
  event.preventDefault();
  event.stopImmediatePropagation();
});
document.addEventListener("focusin", async ({ target }) => {
  if (!early || !target.matches(".sheet input")) return;
  const { text, entered } = early;
  early = null;
  target.value += text;
  target.dispatchEvent(new Event("input", { bubbles: true }));
  await Vue.nextTick();
  if (entered) target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
});

// A shortcut presses the button that bears its `data-key`. Keys go by their place on the
// keyboard (`event.code`), so every layout has the same ones.
document.addEventListener("keydown", (event) => {
  const target = event.target;
  const code = event.code.replace(/^Numpad(\d)$/, "Digit$1").replace("NumpadEnter", "Enter");
  const control = event.ctrlKey || event.metaKey;
  const key = (control ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "") + code;
  const press = (button) => {
    if (!button) return;
    event.preventDefault();
    if (!event.repeat || control) button.click();
  };
  if (event.altKey) return;
  tabbing ||= code === "Tab";
  if (key === "Ctrl+KeyZ" && escaped && last(".back")) return press(last(".back"));
  if (key === "Space" && target.matches("a")) return press(target);
  if (document.querySelector(".q-dialog, .q-menu")) return;
  // In a text field, keys are the field's; an empty one has nothing of its own to undo.
  const typing = target.matches("input:read-write, textarea");
  if (typing && (target.value || !(control || target.name === "dice"))) return;
  // Enter answers the question wherever the focus is, unless Tab has picked another answer.
  if (key === "Enter" && tabbing && target.matches(".now [data-once]")) return;
  const dice = document.querySelector("input[name=dice]");
  if (dice && !control && code.startsWith("Digit")) return dice.focus();
  if (!code || !(bearer(key) || (picking && /^(Digit|Enter)/.test(key)))) return;
  event.preventDefault();
  if (!event.repeat || control) typeAhead(key);
});

// With one question left, or none, "all as suggested" is just Enter.
function bearer(key) {
  const found = document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  return found ?? (key === "Shift+Enter" ? bearer("Enter") : null);
}

// Keys that follow a pick of a fighter, a group or a target wait for the actions that it brings.
let picking = null;
const waitingKeys = [];

function typeAhead(key) {
  if (picking) return waitingKeys.push(key);
  const button = bearer(key);
  if (button?.matches("[data-picks]")) picking = setTimeout(dropKeys, PATIENCE);
  if (button?.matches("[data-opens-field]")) early = { text: "", until: performance.now() + PATIENCE };
  button?.click();
}

function dropKeys() {
  clearTimeout(picking);
  picking = null;
  return waitingKeys.splice(0);
}

function keysGoOn() {
  dropKeys().forEach(typeAhead);
}

// Where the fighters scroll by themselves, the card that the question is about is brought into view.
let askedBefore;
new MutationObserver(() => {
  const field = document.querySelector(".field");
  const asked = field?.querySelector(".horde:has(.asked, .target)") ?? field?.querySelector(".card.asked");
  const name = asked && asked.querySelector(".name").textContent + document.querySelector(".turn").textContent;
  if (name === askedBefore) return;
  askedBefore = name;
  if (asked && field.scrollHeight > field.clientHeight) asked.scrollIntoView({ block: "nearest" });
}).observe(document.body, { childList: true, subtree: true });

// Tab stays within a dialog.
document.addEventListener("keydown", (event) => {
  const sheet = last(".sheet");
  if (event.key !== "Tab" || !sheet || last(".q-menu")) return;
  const stops = [...sheet.querySelectorAll("button:enabled, a, input, textarea, summary, [tabindex]")]
    .filter((one) => one.tabIndex >= 0 && one.checkVisibility?.() !== false);
  if (event.shiftKey) stops.reverse();
  if (sheet.contains(event.target) && event.target !== stops.at(-1)) return;
  event.preventDefault();
  stops[0].focus();
});

// When it closes, the focus goes back to where it was, unless it has found a place.
const lastFocused = new WeakMap();
document.addEventListener("focusin", ({ target }) => {
  const place = target.closest(".sheet") ?? document;
  if (place !== document || !target.closest(".q-menu, .q-dialog")) lastFocused.set(place, target);
});

function giveFocusBack() {
  setTimeout(() => {
    if (document.activeElement !== document.body) return;
    lastFocused.get(last(".sheet") ?? document)?.focus({ preventScroll: true });
  });
}

// A dialog that has been typed in is not closed by a stray click, nor by leaving unawares.
document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea, input[type=text]")) target.closest(".sheet")?.setAttribute("data-typed", "");
});
document.addEventListener(
  "mousedown",
  (event) => {
    const outside = event.target.matches(".q-dialog__backdrop");
    if (outside && last(".sheet")?.matches("[data-typed]")) event.stopImmediatePropagation();
  },
  true,
);
window.addEventListener("beforeunload", (event) => {
  const fields = document.querySelectorAll("[data-typed] textarea");
  if ([...fields].some((field) => field.value)) event.preventDefault();
});

// A file that misses its frame would replace the page. It goes to the frame instead.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  if (event.defaultPrevented || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const field = (last(".sheet") ?? document).querySelector("input[type=file]");
  if (!field) return;
  field.files = event.dataTransfer.files;
  field.dispatchEvent(new Event("change"));
});

// The second half of a double click would land on the button that has replaced the first.
let lastAnswer = -Infinity;
document.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest?.("[data-once]")) return;
    if (event.detail > 1 && event.timeStamp - lastAnswer < 400) event.stopImmediatePropagation();
    else lastAnswer = event.timeStamp;
  },
  true,
);

// The next question begins at the top, however far down the last was answered.
document.addEventListener("click", (event) => {
  const now = event.target.closest?.("[data-once]")?.closest(".now");
  if (!now) return;
  now.scrollTop = 0;
  if (now.getBoundingClientRect().top < 0) now.scrollIntoView();
});

function remember(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

function switchTheme(cookie) {
  const dark = !Quasar.Dark.isActive;
  remember(cookie, dark ? "dark" : "light");
  setDark(dark);
}

// The keypad's keys type into its field without a trip to the server.
document.addEventListener("click", (event) => {
  const typed = event.target.dataset?.types;
  if (typed === undefined) return;
  const field = event.target.form.dice;
  field.value = typed ? field.value + typed : field.value.slice(0, -1);
});

// Fighters are dragged along the ground. It is not to scale, so a label tells how far they go.
const PIXELS_A_STEP = 12;
const FEET_A_STEP = 5;
document.addEventListener("pointerdown", (down) => {
  const handle = down.target.closest?.("[data-place]");
  if (!handle || down.button) return;
  const moved = handle.matches(".token") ? handle : handle.parentElement;
  const feet = ({ clientX }) => FEET_A_STEP * Math.round((clientX - down.clientX) / PIXELS_A_STEP);
  handle.setPointerCapture(down.pointerId);
  handle.onpointermove = (event) => {
    moved.style.translate = `${event.clientX - down.clientX}px`;
    moved.dataset.to = Number(handle.dataset.place) + feet(event);
  };
  handle.onpointerup = handle.onpointercancel = (event) => {
    handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
    moved.style.translate = "";
    delete moved.dataset.to;
    if (event.type === "pointerup") handle.dispatchEvent(new CustomEvent("moved", { detail: feet(event) }));
  };
});
