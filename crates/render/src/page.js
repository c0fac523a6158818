// Shows the moments that each panel lists. It knows no rule.
"use strict";

/**
 * @typedef {object} Moment
 * @property {number} parent The moment that this one changes; moment 0 is the diagram.
 * @property {[number, number][]} stamps Squares, each with its new stamp.
 * @property {[number, number][]} arrow The outline of the move's arrow.
 * @property {[number, number[]][]} reaches Squares, each with those its unit can go to.
 */

class Panel {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Moment[]} */
    this.moments = JSON.parse(root.querySelector("script").textContent);
    /** @type {SVGUseElement[]} */
    this.squares = [...root.querySelectorAll(".squares use")];
    /** @type {HTMLElement[]} */
    this.steps = [...root.querySelectorAll("[data-step]")];
    /** @type {string[]} */
    this.diagram = this.squares.map((square) => square.href.baseVal);
    this.now = 0;
    this.chosen = -1;
    for (const step of this.steps) {
      step.setAttribute("role", "button");
      step.tabIndex = 0;
    }
    root.querySelector(".controls")?.removeAttribute("hidden");
    root.addEventListener("click", (event) => this.press(event.target));
    this.show(0);
  }

  /** @param {Element} target */
  press(target) {
    active = this;
    const { step, go } = target.dataset;
    if (step) this.show(Number(step));
    else if (go) this.go({ start: 0, back: this.now - 1, next: this.now + 1 }[go]);
    else this.choose(this.squares.indexOf(target));
  }

  /** Shows a moment, and brings its words into view. @param {number} moment */
  go(moment) {
    if (!this.moments[moment]) return;
    this.show(moment);
    const figure = this.root.querySelector("figure");
    const words = this.steps[moment - 1] ?? figure;
    if (words !== figure) words.style.scrollMarginTop = `${figure.offsetHeight + 8}px`;
    words.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} moment */
  show(moment) {
    /** @type {Map<number, number>} */
    const stamps = new Map();
    for (let at = moment; at > 0; at = this.moments[at].parent) {
      for (const [square, stamp] of this.moments[at].stamps) {
        if (!stamps.has(square)) stamps.set(square, stamp);
      }
    }
    const { arrow, reaches } = this.moments[moment];
    this.reaches = new Map(reaches);
    this.squares.forEach((square, index) => {
      const stamp = stamps.has(index) ? `#s${stamps.get(index)}` : this.diagram[index];
      if (square.href.baseVal !== stamp) square.href.baseVal = stamp;
      square.classList.toggle("mobile", this.reaches.has(index));
    });
    this.root.querySelector(".arrow").setAttribute("points", arrow.join(" "));
    this.steps[this.now - 1]?.removeAttribute("aria-current");
    this.steps[moment - 1]?.setAttribute("aria-current", "step");
    this.now = moment;
    this.choose(-1);
  }

  /** Shows where the unit on a square can go, or hides that again. @param {number} index */
  choose(index) {
    const layer = this.root.querySelector(".reach");
    /** @type {(name: string, attributes: Record<string, number>) => void} */
    const draw = (name, attributes) => {
      const shape = layer.appendChild(document.createElementNS(layer.namespaceURI, name));
      for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, `${value}`);
    };
    /** @type {(square: number) => number[]} */
    const corner = (square) => ["x", "y"].map((axis) => this.squares[square][axis].baseVal.value);
    layer.replaceChildren();
    this.chosen = index !== this.chosen && this.reaches.has(index) ? index : -1;
    if (this.chosen < 0) return;
    const [x, y] = corner(index);
    draw("rect", { x: x + 4, y: y + 4, width: 92, height: 92 });
    for (const [x, y] of this.reaches.get(index).map(corner)) {
      draw("circle", { cx: x + 50, cy: y + 50, r: 15 });
    }
  }
}

const panels = [...document.querySelectorAll(".panel")].map((root) => new Panel(root));
let active = panels[0];

document.addEventListener("keydown", (event) => {
  if (!active || event.altKey || event.ctrlKey || event.metaKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) {
    // Past a panel's last step, or before its diagram, lies its neighbour.
    if (!active.moments[active.now + by]) active = panels[panels.indexOf(active) + by] ?? active;
    active.go(active.now + by);
    event.preventDefault();
  } else if (["Enter", " "].includes(event.key) && event.target.dataset?.step) {
    event.target.click();
    event.preventDefault();
  }
});
