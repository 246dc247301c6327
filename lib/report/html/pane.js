// A picture on the screen. It is made from its text when its map is opened.
/* exported Pane, isRoomy */
/* global View, numbersOf, addGestures, makeCallouts, placeLabels */

const ZOOM_STEP = 1.6;

const isRoomy = () => matchMedia('(min-width: 701px) and (min-height: 501px)').matches;

class Pane {
  // `tapped` gets the address, such as "#finding-...", of a mark that is tapped or clicked.
  constructor(picture, tapped) {
    const parser = document.createElement('template');
    parser.innerHTML = document.getElementById(`picture-${picture}`).textContent;
    this.picture = picture;
    this.figure = document.adoptNode(parser.content.firstElementChild);
    this.svg = this.figure.querySelector('.stage svg');
    this.legend = this.figure.querySelector('.legend');
    this.chosen = null;
    this.callouts = [];
    this.view = new View(this.svg, () => placeLabels(this.svg, this.callouts, this.view.pixel));

    // Without their ids, a link to a target does not take the keyboard's focus off the list.
    this.targets = new Map();
    for (const target of this.svg.querySelectorAll('[data-view]')) {
      target.dataset.address = `#${target.id}`;
      target.removeAttribute('id');
      this.targets.set(target.dataset.address, target);
    }

    addGestures(this.view, element => {
      const mark = element.closest('.mark');
      if (mark && mark !== this.chosen?.mark) tapped(mark.dataset.address);
    });
    this.svg.addEventListener('pointermove', event => this.showPosition(event));
    for (const button of this.figure.querySelectorAll('button')) {
      button.addEventListener('click', () => this.zoom(button.name));
    }
    this.observer = new ResizeObserver(() => this.view.update());
    this.observer.observe(this.svg.parentNode);
  }

  close() {
    this.observer.disconnect();
    this.figure.remove();
  }

  // `how` is "in", "out" or "whole".
  zoom(how) {
    if (how === 'whole') this.view.fit(this.view.whole);
    else this.view.zoom(how === 'in' ? ZOOM_STEP : 1 / ZOOM_STEP);
  }

  showPosition(event) {
    const at = this.view.pointAt(event);
    const [x, y, xScale, yScale] = numbersOf(this.figure.dataset.place);
    const places = Math.min(Math.max(Math.ceil(Math.log10(xScale)) + 1, 0), 9);
    this.figure.querySelector('.position').textContent =
      `${(x + at.x / xScale).toFixed(places)}, ${(y + at.y / yScale).toFixed(places)}`;
  }

  putBack() {
    this.callouts.forEach(({label}) => label.remove());
    this.callouts = [];
    this.chosen?.mark.classList.remove('chosen');
    this.chosen?.parent.insertBefore(this.chosen.mark, this.chosen.next);
    this.chosen = null;
  }

  // Zooms to a map or a mark. A mark is lifted out of the others, which fade.
  show(address) {
    this.putBack();
    const target = this.targets.get(address);
    if (target.matches('.mark')) {
      this.chosen = {mark: target, parent: target.parentNode, next: target.nextSibling};
      target.classList.add('chosen');
      this.svg.append(target);
      this.callouts = makeCallouts(this.svg.parentNode, target);
    }
    this.svg.classList.toggle('has-choice', this.chosen !== null);
    this.view.fit(numbersOf(target.dataset.view));
  }

  // Hides the marks whose addresses are in the set.
  hideMarks(addresses) {
    this.targets.forEach((target, address) => target.classList.toggle(
      'filtered', addresses.has(address) && target !== this.chosen?.mark));
  }
}
