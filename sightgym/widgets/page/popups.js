// Menus and drop-down lists.
import { all, on } from "./page.js";

function closeAll(except) {
  for (const popup of all(".popup:not([hidden])")) {
    if (!popup.parentElement.contains(except) || popup.matches(".context")) popup.hidden = true;
  }
  for (const opener of all("[aria-expanded]")) {
    if (!opener.closest(".anchor")?.contains(except)) opener.removeAttribute("aria-expanded");
  }
}

/** Opens at the first corner, or toward the second where the screen has no room. */
function show(popup, opener, [left, top], [right, bottom]) {
  opener.setAttribute("aria-expanded", "true");
  popup.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = popup;
  popup.style.left = `${left + width <= innerWidth ? left : right - width}px`;
  popup.style.top = `${top + height <= innerHeight ? top : Math.max(0, bottom - height)}px`;
}

function open(opener) {
  const [popup, box] = [opener.nextElementSibling, opener.getBoundingClientRect()];
  closeAll(opener);
  opener.dispatchEvent(new Event("opening", { bubbles: true }));
  if (opener.dataset.opens === "beside") {
    return show(popup, opener, [box.right, box.top], [box.left, box.bottom]);
  }
  if (popup.matches(".list")) popup.style.minWidth = `${box.width}px`;
  show(popup, opener, [box.left, box.bottom + 2], [box.right, box.top - 2]);
}

/** Gives a drop-down list or a date field its value. */
export function choose(option, value) {
  const opener = option.closest(".popup").previousElementSibling;
  opener.dataset.value = opener.firstChild.textContent = value;
  closeAll();
  opener.focus();
  opener.dispatchEvent(new Event("change", { bubbles: true }));
}

on("pointerdown", "body", (_, { target }) => target.closest(".context") || closeAll(target));
on("keydown", "body", (_, { key }) => key === "Escape" && closeAll());
on("pointerover", "[data-opens=beside]", open);
on("click", "[data-opens]", (opener) => {
  const toggles = opener.dataset.opens === "below" && opener.hasAttribute("aria-expanded");
  toggles ? closeAll() : open(opener);
});
on("click", "[data-option]", (option) => choose(option, option.textContent));

on("contextmenu", "button[data-subject]", (subject, { x, y }) => {
  const menu = document.querySelector(".context");
  closeAll();
  menu.dataset.subject = subject.id;
  show(menu, subject, [x + 2, y + 2], [x - 2, y - 2]);
});
on("contextmenu", "body", (_, event) => event.preventDefault());
