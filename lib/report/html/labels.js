// Greedy label placement on the screen, O(n^2) for the few labels of a picture. The labels of the
// chosen mark come first and move aside for each other. A name on the map gives way instead.
/* exported makeCallouts, placeLabels */

const LABEL_GAP = 4;

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const boxesMeet = (a, b) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

// Adds a label to the stage for each part of the mark that has one.
function makeCallouts(stage, mark) {
  return [...mark.querySelectorAll('[data-label]')].map(part => {
    const label = document.createElement('div');
    label.classList.add('callout', ...part.classList);
    label.textContent = part.dataset.label;
    if (!part.matches('.counterpart')) label.classList.add(mark.classList[1]);
    stage.append(label);
    return {part, label};
  });
}

// A label goes on the side that faces away from the rest of its mark. Of twins, the subject's goes
// above and the others' below.
function goesBelow(part) {
  const middleOf = element => {
    const box = element.getBoundingClientRect();
    return box.top + box.height / 2;
  };
  const isCounterpart = part.matches('.counterpart');
  const rival = part.parentNode.querySelector(isCounterpart ? '.subject' : '.counterpart');
  const drop = rival ? middleOf(part) - middleOf(rival) : 0;
  return Math.abs(drop) < 1 ? isCounterpart : drop > 0;
}

function placeCallout({part, label}, screen, taken) {
  const around = part.getBoundingClientRect();
  label.hidden = !boxesMeet(around, screen);
  if (label.hidden) return;
  const {width, height} = label.getBoundingClientRect();
  const middle = (Math.max(around.left, screen.left) + Math.min(around.right, screen.right)) / 2;
  const left = clamp(middle - width / 2, screen.left + LABEL_GAP, screen.right - LABEL_GAP - width);
  const clearance = part.matches('.spot') ? 18 : 8;
  const wanted = goesBelow(part) ? around.bottom + clearance : around.top - clearance - height;
  const top = clamp(wanted, screen.top + LABEL_GAP, screen.bottom - LABEL_GAP - height);
  const hasRoomBelow = screen.bottom - top > (taken.length + 1) * (height + LABEL_GAP);
  const box = new DOMRect(left, top, width, height);
  while (taken.some(other => boxesMeet(box, other))) {
    box.y += hasRoomBelow ? LABEL_GAP : -LABEL_GAP;
  }
  taken.push(box);
  label.style.translate = `${box.x - screen.x}px ${box.y - screen.y}px`;
}

// `pixel` is the length in the picture of a pixel of the screen.
function placeLabels(svg, callouts, pixel) {
  // Set on these alone, as a change at the root would restyle every item.
  svg.querySelectorAll('.labels, pattern').forEach(scaled =>
    scaled.style.setProperty('--pixel', pixel));
  const screen = svg.getBoundingClientRect();
  const taken = [];
  callouts.forEach(callout => placeCallout(callout, screen, taken));
  const names = [...svg.querySelectorAll('.labels text')];
  const boxes = names.map(name => name.getBoundingClientRect());
  names.forEach((name, i) => {
    const fits = !taken.some(other => boxesMeet(boxes[i], other));
    if (fits) taken.push(boxes[i]);
    name.style.visibility = fits ? '' : 'hidden';
  });
}
