// The part of a picture that is on the screen.
/* exported View, numbersOf */
'use strict';

const numbersOf = text => text.split(' ').map(Number);

class View {
  // `changed` is called after each move.
  constructor(svg, changed) {
    this.svg = svg;
    this.changed = changed;
    this.whole = numbersOf(svg.getAttribute('viewBox'));
    this.fitted = this.whole; // the box that fills the screen, until the user moves
    this.centre = {x: 0, y: 0};
    this.pixel = 1; // units of the picture to a pixel of the screen
  }

  pixelToFit([, , width, height]) {
    const screen = this.svg.getBoundingClientRect();
    return Math.max(width / Math.max(screen.width, 1), height / Math.max(screen.height, 1));
  }

  // Also to be called when the size of the screen has changed.
  update() {
    if (this.fitted) {
      const [x, y, width, height] = this.fitted;
      this.centre = {x: x + width / 2, y: y + height / 2};
      this.pixel = this.pixelToFit(this.fitted);
    }
    const screen = this.svg.getBoundingClientRect();
    const width = screen.width * this.pixel;
    const height = screen.height * this.pixel;
    const box = [this.centre.x - width / 2, this.centre.y - height / 2, width, height];
    this.svg.setAttribute('viewBox', box.join(' '));
    this.changed();
  }

  fit(box) {
    this.fitted = box;
    this.update();
  }

  // The point of the picture that lies under a point of the window.
  pointAt({x, y}) {
    const screen = this.svg.getBoundingClientRect();
    return {
      x: this.centre.x + (x - screen.x - screen.width / 2) * this.pixel,
      y: this.centre.y + (y - screen.y - screen.height / 2) * this.pixel,
    };
  }

  // Moves the picture by so many pixels of the screen.
  pan(right, down) {
    this.fitted = null;
    this.centre = {x: this.centre.x - right * this.pixel, y: this.centre.y - down * this.pixel};
    this.update();
  }

  // Magnifies about a point of the window, or else about the centre.
  zoom(factor, about) {
    const widest = Math.max(this.pixelToFit(this.whole) * 4, this.pixel);
    const closest = Math.min(this.pixelToFit(this.whole) / 2000, this.pixel);
    const pixel = Math.min(Math.max(this.pixel / factor, closest), widest);
    const fixed = about ? this.pointAt(about) : this.centre;
    const ratio = pixel / this.pixel;
    this.fitted = null;
    this.centre = {
      x: fixed.x + (this.centre.x - fixed.x) * ratio,
      y: fixed.y + (this.centre.y - fixed.y) * ratio,
    };
    this.pixel = pixel;
    this.update();
  }
}
