// Ties the buttons, the keys and the address to the rest, and starts the page.
/* global applyFilter, choose, filteredOut, followAddress, isRoomy, panes, search, step */

const PAN_STEP = 60; // pixels of the screen
const PANS = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};
const ZOOMS = {'+': 'in', '=': 'in', '-': 'out', '0': 'whole'};
const STEPS = {j: 1, k: -1};
const STEPS_IN_LIST = {ArrowDown: 1, ArrowUp: -1};

// Tells whether the key has a meaning here.
function pressKey({key, target, shiftKey}) {
  if (target === search) {
    if (key === 'Enter') step(1)?.focus();
    return key === 'Enter';
  }
  const isInList = target.closest('nav') !== null;
  const direction = STEPS[key] ?? (isInList && !shiftKey && STEPS_IN_LIST[key]);
  const pane = panes.find(each => each.figure.contains(target)) ?? panes[0];
  if (direction) {
    const link = step(direction);
    if (isInList) link?.focus();
  } else if (key === '/') {
    search.select();
    search.focus();
  } else if (pane && PANS[key]) {
    pane.view.pan(PANS[key][0] * PAN_STEP, PANS[key][1] * PAN_STEP);
  } else if (pane && ZOOMS[key]) {
    pane.zoom(ZOOMS[key]);
  } else {
    return false;
  }
  return true;
}

// A click on a map's heading folds it, or else unfolds it and shows the map.
function clickInList(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const heading = event.target.closest('.map > summary');
  const link = heading?.querySelector('a') ?? event.target.closest('a');
  if (!link) return;
  event.preventDefault();
  const isWanted = event.target === link && !link.hasAttribute('aria-current');
  if (heading?.parentNode.open && !isWanted) heading.parentNode.open = false;
  else choose(link.hash);
}

function startThemeButton(button) {
  let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  button.setAttribute('aria-pressed', isDark);
  button.addEventListener('click', () => {
    isDark = !isDark;
    button.setAttribute('aria-pressed', isDark);
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  });
}

document.documentElement.classList.add('scripted');
document.querySelector('#filter details').open = isRoomy();
document.getElementById('filter').addEventListener('input', () => {
  applyFilter();
  panes.forEach(pane => pane.hideMarks(filteredOut));
});
document.querySelector('nav').addEventListener('click', clickInList);
document.getElementById('next').addEventListener('click', () => step(1));
document.getElementById('previous').addEventListener('click', () => step(-1));
startThemeButton(document.getElementById('theme'));
document.addEventListener('keydown', event => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && pressKey(event)) event.preventDefault();
});
addEventListener('hashchange', followAddress);
followAddress();
