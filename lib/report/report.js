'use strict';
const figures = [...document.querySelectorAll('figure')];
const links = [...document.querySelectorAll('nav a')];
const numbers = text => text.split(' ').map(Number);

function pixelSize(svg) {
  const view = svg.viewBox.baseVal;
  return Math.max(view.width / svg.clientWidth, view.height / svg.clientHeight);
}

function setView(svg, box) {
  svg.setAttribute('viewBox', box.join(' '));
  svg.style.setProperty('--pixel', pixelSize(svg));
}

function pointAt(svg, event) {
  const point = new DOMPoint(event.clientX, event.clientY);
  return point.matrixTransform(svg.getScreenCTM().inverse());
}

// The address holds the choice, so that a finding can be linked to, and Back works.
function showChoice() {
  const link = links.find(a => a.hash === location.hash);
  const target = (link && document.getElementById(link.dataset.shows)) || figures[0];
  const gone = !link && /^#(finding|related)-/.test(location.hash);
  document.getElementById('gone').hidden = !gone;
  links.forEach(a => a.removeAttribute('aria-current'));
  link?.setAttribute('aria-current', 'true');
  link?.scrollIntoView({block: 'nearest'});
  if (!target) return;
  const figure = target.closest('figure');
  figures.forEach(other => { other.hidden = other !== figure; });
  document.querySelector('.chosen')?.classList.remove('chosen');
  if (target !== figure) target.classList.add('chosen');
  setView(figure.querySelector('svg'), numbers(target.dataset.view));
}

function choose(link) {
  if (link.hash === location.hash) showChoice();
  else location.hash = link.hash;
}

function zoom(figure, svg, event) {
  event.preventDefault();
  const view = svg.viewBox.baseVal, at = pointAt(svg, event);
  const whole = numbers(figure.dataset.view)[2];
  const wanted = view.width * Math.exp(event.deltaY * (event.deltaMode ? 0.06 : 0.002));
  const by = Math.min(Math.max(wanted, whole / 2000), whole * 4) / view.width;
  setView(svg, [at.x - (at.x - view.x) * by, at.y - (at.y - view.y) * by,
                view.width * by, view.height * by]);
}

function showPosition(figure, at) {
  const [x, y, xScale, yScale] = numbers(figure.dataset.place);
  const places = Math.min(Math.max(Math.ceil(Math.log10(xScale)) + 1, 0), 9);
  figure.querySelector('output').value =
    `${(x + at.x / xScale).toFixed(places)}, ${(y + at.y / yScale).toFixed(places)}`;
}

for (const figure of figures) {
  const svg = figure.querySelector('svg');
  let grabbed = null, moves = 0;
  svg.addEventListener('wheel', event => zoom(figure, svg, event), {passive: false});
  svg.addEventListener('pointerdown', event => {
    grabbed = pointAt(svg, event);
    moves = 0;
  });
  svg.addEventListener('pointermove', event => {
    const view = svg.viewBox.baseVal, at = pointAt(svg, event);
    showPosition(figure, at);
    if (!event.buttons) grabbed = null;
    if (!grabbed) return;
    moves++;
    setView(svg, [view.x + grabbed.x - at.x, view.y + grabbed.y - at.y,
                  view.width, view.height]);
  });
  svg.addEventListener('click', event => {
    const finding = event.target.closest('.finding');
    if (finding && moves < 3) choose(links.find(a => a.dataset.shows === finding.id));
  });
  figure.querySelector('button').addEventListener('click',
    () => setView(svg, numbers(figure.dataset.view)));
}

links.forEach(link => link.addEventListener('click', () => choose(link)));
addEventListener('hashchange', showChoice);
showChoice();
