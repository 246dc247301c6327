// Moves a view by the wheel, a drag or a pinch.
/* exported addGestures */

const TAP_SLACK = 8; // pixels that a pointer may travel in a tap or a click

// The centre of the pointers, and their mean distance from it.
function spanOf(pointers) {
  const points = [...pointers.values()];
  const mean = value => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const x = mean(point => point.x);
  const y = mean(point => point.y);
  return {x, y, radius: mean(point => Math.hypot(point.x - x, point.y - y))};
}

// `tapped` gets the element on which a tap or a click fell.
function addGestures(view, tapped) {
  const svg = view.svg;
  const pointers = new Map();
  let pressed = null;
  let travel = 0;

  svg.addEventListener('wheel', event => {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    view.zoom(Math.exp(-event.deltaY * (inPixels ? 0.002 : 0.06)), event);
  }, {passive: false});

  svg.addEventListener('pointerdown', event => {
    if (event.button !== 0) return;
    pressed = pointers.size === 0 ? event.target : null;
    travel = 0;
    pointers.set(event.pointerId, {x: event.x, y: event.y});
    svg.setPointerCapture(event.pointerId);
  });

  svg.addEventListener('pointermove', event => {
    if (!pointers.has(event.pointerId)) return;
    const before = spanOf(pointers);
    pointers.set(event.pointerId, {x: event.x, y: event.y});
    const after = spanOf(pointers);
    travel += Math.hypot(after.x - before.x, after.y - before.y);
    view.pan(after.x - before.x, after.y - before.y);
    if (before.radius > 0 && after.radius > 0) view.zoom(after.radius / before.radius, after);
  });

  svg.addEventListener('pointerup', event => {
    if (pointers.delete(event.pointerId) && pressed && travel < TAP_SLACK) tapped(pressed);
  });
  svg.addEventListener('pointercancel', event => pointers.delete(event.pointerId));
}
