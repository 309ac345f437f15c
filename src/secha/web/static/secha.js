// What must happen in the browser itself: shortcuts, doubled clicks, and remembered choices.

// Enter presses the focused button for someone who moves by Tab, and is a shortcut otherwise.
let tabbing = false;
document.addEventListener("keydown", (event) => (tabbing ||= event.code === "Tab"));
document.addEventListener("pointerdown", () => (tabbing = false));

// A shortcut presses the button that bears its `data-key`. Keys go by their place on the
// keyboard (`event.code`), so every layout has the same ones.
document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.altKey || document.querySelector(".q-dialog, .q-menu")) return;
  const code = event.code.replace(/^Numpad(\d)$/, "Digit$1").replace("NumpadEnter", "Enter");
  const control = event.ctrlKey || event.metaKey;
  // In a text field, keys are the field's; an empty one has nothing of its own to undo.
  const typing = target.matches("input, textarea, select");
  if (typing && (target.value || !(control || target.name === "dice"))) return;
  if (code === "Enter" && tabbing && target.matches("button, a, summary")) return;
  const dice = document.querySelector("input[name=dice]");
  if (dice && !control && code.startsWith("Digit")) return dice.focus();
  const key = (control ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "") + code;
  const bearing = (keys) => document.querySelector(`[data-key~="${CSS.escape(keys)}"]`);
  // With one question left, or none, "all as suggested" is just Enter.
  const button = code && (bearing(key) ?? (key === "Shift+Enter" && bearing("Enter")));
  if (!button) return;
  event.preventDefault();
  if (!event.repeat || control) button.click();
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
