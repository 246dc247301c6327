// Usage: node drive.js PAGE CASE FINGERPRINT
// Runs the script of an HTML report in jsdom, and puts it through one of the cases below.
// The fingerprint is that of the last finding.
'use strict';
const assert = require('assert').strict;
const fs = require('fs');
const {JSDOM, VirtualConsole} = require('jsdom');

const fingerprint = process.argv[4];
const SIDE = 500; // of every picture on the screen, in pixels
const numbers = text => text.split(' ').map(Number);
const viewOf = svg => numbers(svg.getAttribute('viewBox'));
const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);

// jsdom does no layout. This fits the viewBox into a square, from its top left corner.
function addLayout(window) {
  window.Element.prototype.scrollIntoView = () => {};
  window.DOMPoint = function (x, y) {
    this.matrixTransform = m => ({x: m.a * x + m.e, y: m.d * y + m.f});
  };
  Object.defineProperties(window.SVGSVGElement.prototype, {
    clientWidth: {value: SIDE},
    clientHeight: {value: SIDE},
    viewBox: {get() {
      const [x, y, width, height] = viewOf(this);
      return {baseVal: {x, y, width, height}};
    }},
    getScreenCTM: {value() {
      const [x, y, width, height] = viewOf(this);
      const scale = Math.max(width, height) / SIDE;
      return {inverse: () => ({a: scale, d: scale, e: x, f: y})};
    }},
  });
}

function open(hash) {
  const {window} = new JSDOM(fs.readFileSync(process.argv[2], 'utf8'), {
    url: `file:///report.html${hash}`,
    runScripts: 'dangerously',
    beforeParse: addLayout,
    virtualConsole: new VirtualConsole().on('jsdomError', error => {
      console.error(error);
      process.exitCode = 1;
    }),
  });
  const all = selector => [...window.document.querySelectorAll(selector)];
  return {
    all,
    window,
    find: selector => all(selector)[0],
    fire: (target, type, init) =>
      target.dispatchEvent(new window.WheelEvent(type, {bubbles: true, cancelable: true, ...init})),
    // jsdom follows a clicked link in a task of its own, which must run before the next step.
    hashChange: () => new Promise(resolve =>
      window.addEventListener('hashchange', () => window.setTimeout(resolve))),
  };
}

function assertChosen(page, id) {
  const finding = page.find(`#${id}`);
  assert.deepEqual(page.all('.chosen').map(each => each.id), [id]);
  assert.deepEqual(page.all('[aria-current]').map(link => link.dataset.shows), [id]);
  assert.deepEqual(page.all('figure:not([hidden])').map(each => each.id),
                   [finding.closest('figure').id]);
  assert.deepEqual(viewOf(finding.closest('svg')), numbers(finding.dataset.view));
}

const cases = {
  async select() {
    const page = open('');
    assert.equal(page.all('.chosen').length, 0);
    page.find('a[data-shows="f1-0"]').click();
    await page.hashChange();
    assertChosen(page, 'f1-0');
    page.fire(page.find('#f1-1 path'), 'click');
    await page.hashChange();
    assert.equal(page.window.location.hash, `#finding-${fingerprint}`);
    assertChosen(page, 'f1-1');
  },

  async link() {
    const page = open(`#finding-${fingerprint}`);
    assert.ok(page.find('#gone').hidden);
    assertChosen(page, 'f1-1');
    page.window.location.hash = '#map-1-1';
    await page.hashChange();
    assert.equal(page.all('.chosen').length, 0);
    assert.deepEqual(page.all('figure').map(figure => figure.hidden), [false, true]);
  },

  async gone() {
    const page = open(`#finding-${fingerprint}`);
    assert.ok(!page.find('#gone').hidden);
    assert.equal(page.all('.chosen').length, 0);
    page.find('a[data-shows="f0-0"]').click();
    await page.hashChange();
    assert.ok(page.find('#gone').hidden);
  },

  async related() {
    const page = open(`#finding-${fingerprint}`);
    const [from] = page.all('figure:not([hidden])');
    page.find(`a[href="#related-${fingerprint}"]`).click();
    await page.hashChange();
    assertChosen(page, `r${fingerprint}`);
    assert.ok(from.hidden);
  },

  async zoom() {
    const page = open('');
    const svg = page.find('svg');
    const whole = viewOf(svg);
    page.fire(svg, 'wheel', {deltaY: -500, clientX: SIDE / 2});
    const [x, , width] = viewOf(svg);
    near(width, whole[2] / Math.E);
    near(x + width / 2, whole[0] + whole[2] / 2);
    page.fire(svg, 'wheel', {deltaY: 1e5});
    near(viewOf(svg)[2], whole[2] * 4);
    page.find('button').click();
    assert.deepEqual(viewOf(svg), whole);
  },

  async drag() {
    const page = open('');
    const svg = page.find('svg');
    const [x, y, width] = viewOf(svg);
    page.fire(svg, 'pointerdown', {buttons: 1});
    page.fire(svg, 'pointermove', {buttons: 1, clientX: SIDE / 5});
    near(viewOf(svg)[0], x - width / 5);
    near(viewOf(svg)[1], y);
  },
};

// Node leaves with 0 if a case waits for an event that never comes, so the test looks for this.
cases[process.argv[3]]().then(() => console.log('done'));
