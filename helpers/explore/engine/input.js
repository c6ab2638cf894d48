// Builds the explorer's elements, reports input to Python, and shows the frames that come back.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const newId = () => Math.random().toString(36).slice(2);

// Keeps few messages on their way; the rest wait here, where a newer value replaces an older one.
class Outbox {
  view = newId();
  waiting = [];
  unanswered = 0;
  limit = 3;

  constructor(model) {
    this.model = model;
  }

  get idle() {
    return !this.unanswered && !this.waiting.length;
  }

  post(event) {
    const last = this.waiting.at(-1);
    if (last?.type === event.type && last.id === event.id) this.waiting.pop();
    this.waiting.push(event);
    this.flush();
  }

  answered(seconds) {
    this.unanswered--;
    // Overlapping messages hides the trip's delay, but behind a slow handler they would queue.
    this.limit = seconds < 0.015 ? 3 : seconds < 0.025 ? 2 : 1;
    this.flush();
  }

  flush() {
    if (!this.waiting.length || this.unanswered >= this.limit) return;
    this.unanswered++;
    this.model.send({ view: this.view, events: this.waiting.splice(0) });
  }
}

// Moving, adding and removing points, by pointer and by keyboard.
class Dragger {
  grips = [];
  selected = 0;

  constructor(painter, editable, outbox, repaint) {
    Object.assign(this, { painter, editable, outbox, repaint });
    const { canvas } = painter;
    canvas.tabIndex = 0;
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onlostpointercapture = () => (this.held = null);
    canvas.onkeydown = (event) => this.key(event);
    canvas.onfocus = canvas.onblur = repaint;
  }

  get ring() {
    return this.painter.canvas.matches(":focus-visible") && this.current;
  }

  get current() {
    return this.grips[this.selected % this.grips.length];
  }

  locate(event) {
    const { canvas, left, top, width, height } = this.painter;
    const box = canvas.getBoundingClientRect();
    const zoom = box.width / canvas.offsetWidth;
    const u = ((event.clientX - box.left) / zoom - left) / width;
    const v = 1 - ((event.clientY - box.top) / zoom - top) / height;
    const distance = (grip) => Math.hypot((grip.u - u) * width, (grip.v - v) * height);
    const [nearest] = [...this.grips].sort((a, b) => distance(a) - distance(b));
    const reach = event.pointerType === "touch" ? 26 : 15;
    return { u, v, grip: nearest && distance(nearest) <= reach ? nearest : null };
  }

  report(type, grip, u = grip.u, v = grip.v) {
    [grip.u, grip.v] = [u, v].map((value) => Math.min(1, Math.max(0, value)));
    if (type === "add") this.grips.push(grip);
    if (type === "remove" && this.grips.length > 1) this.grips = this.grips.filter((g) => g !== grip);
    this.selected = Math.max(0, this.grips.findIndex(({ id }) => id === grip.id));
    this.outbox.post({ type, ...grip });
  }

  press(event) {
    if (event.button || !event.isPrimary) return;
    let { u, v, grip } = this.locate(event);
    const again = grip && grip.id === this.tapped?.id && event.timeStamp - this.tapped.time < 400;
    this.tapped = grip && { id: grip.id, time: event.timeStamp };
    if (again && this.editable) return this.report("remove", grip);
    if (!grip) {
      if (Math.min(u, v) < 0 || Math.max(u, v) > 1) return;
      if (this.editable) this.report("add", (grip = { id: newId() }), u, v);
      else if (this.grips.length === 1) this.report("move", (grip = this.grips[0]), u, v);
      else return;
    }
    this.held = { grip, du: grip.u - u, dv: grip.v - v, u, v, pointer: event.pointerId };
    this.painter.canvas.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { u, v, grip } = this.locate(event);
    const { held } = this;
    this.painter.canvas.style.cursor = held ? "grabbing" : grip ? "grab" : "";
    if (held?.pointer !== event.pointerId) return;
    if (Math.hypot(u - held.u, v - held.v) > 0.02) this.tapped = null; // a drag is not a tap
    this.report("move", held.grip, u + held.du, v + held.dv);
  }

  key(event) {
    const grip = this.current;
    if (!grip || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = event.shiftKey ? 0.05 : 0.01;
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
    const [right, up] = arrows[event.key] ?? [];
    if (event.key in arrows) this.report("move", grip, grip.u + right * step, grip.v + up * step);
    else if (!this.editable) return;
    else if (event.key.toLowerCase() === "n") this.selected++;
    else if (event.key.toLowerCase() === "a") this.report("add", { id: newId() }, 0.5, 0.5);
    else if (["Delete", "Backspace"].includes(event.key)) this.report("remove", grip);
    else return;
    event.preventDefault();
    this.repaint();
  }
}

function helpText({ dragPanel, editable, note }) {
  if (dragPanel === null) return note;
  const pointer = editable
    ? "Drag a point. Click or tap a space to add one; click or tap a point twice to remove it."
    : "Drag the large point.";
  const keys = editable ? "arrows move, N next, A add, Delete remove" : "arrows move";
  return `${pointer} Keys: ${keys}. ${note}`;
}

function showLegend(legend, painters) {
  const labelled = painters.flatMap(({ layers }) => layers).filter(({ label }) => label);
  const entries = new Map(labelled.map((layer) => [layer.label, layer]));
  const key = [...entries.keys()].join();
  if (legend.dataset.key === key) return;
  legend.dataset.key = key;
  legend.replaceChildren();
  for (const [label, { kind, role, dashed }] of entries) {
    const entry = add(legend, "span");
    add(entry, "i", { className: dashed ? `${kind} dashed` : kind }).style.color = `var(--lsl-${role})`;
    entry.append(label);
  }
}

// Changing a text node's data, not replacing the node, spares JupyterLab a restyle of the page.
function setText(element, words) {
  if (!element.firstChild) element.append("");
  if (element.firstChild.data !== words) element.firstChild.data = words;
}

function showReadout(readout, lines) {
  while (readout.children.length > lines.length) readout.lastChild.remove();
  lines.forEach((words, i) => {
    const line = readout.children[i] ?? add(readout, "div");
    line.classList.toggle("lsl-grid", words.includes("\n"));
    setText(line, words);
  });
}

function render({ model, el }) {
  const setup = model.get("setup");
  const outbox = new Outbox(model);
  const root = add(el, "div", { className: "lsl-explorer mathjax_ignore" });
  // JupyterLab would take the arrows and letters as commands. It keeps Shift+Enter and Ctrl+S.
  root.onkeydown = (event) => {
    const forJupyter = event.ctrlKey || event.metaKey || ["Enter", "Escape"].includes(event.key);
    if (!forJupyter) event.stopPropagation();
  };
  const part = (name, properties) => add(root, "div", { className: `lsl-${name}`, ...properties });
  const [panels, legend, sliderRow] = [part("panels"), part("legend"), part("sliders")];
  const readout = part("readout", { role: "status" });
  const error = part("error", { role: "alert", hidden: true });
  part("help", { textContent: helpText(setup) });

  const painters = setup.panels.map((axes, i) => {
    const role = i === setup.dragPanel ? "application" : "img";
    return new Painter(add(panels, "canvas", { role, ariaLabel: setup.description }), axes);
  });
  const sliders = new Map();
  for (const { name, label, min, max, step } of setup.sliders) {
    const row = add(sliderRow, "label", { textContent: label });
    const input = add(row, "input", { type: "range", name, min, max, step, ariaLabel: label });
    input.oninput = () => outbox.post({ type: "slide", id: name, value: input.valueAsNumber });
    sliders.set(name, { input, output: row.insertBefore(document.createElement("output"), input) });
  }

  let frame = null;
  let scheduled = false;
  const schedule = () => (scheduled ||= requestAnimationFrame(show));
  const dragged = painters[setup.dragPanel];
  const dragger =
    dragged && new Dragger(dragged, setup.editable, outbox, () => ((dragged.stale = true), schedule()));

  function show() {
    scheduled = false;
    if (!frame) return;
    for (const painter of painters) {
      if (painter.stale && painter.background) painter.paint(painter === dragged && dragger.ring);
    }
    showLegend(legend, painters);
    showReadout(readout, frame.readout);
    if (error.hidden !== !frame.error) error.hidden = !frame.error;
    setText(error, frame.error);
    for (const [name, [value, words]] of Object.entries(frame.sliders)) {
      const { input, output } = sliders.get(name);
      setText(output, words);
      if (input.ariaValueText !== words) input.ariaValueText = words;
      // While input is still on its way, the learner's hand is ahead of this frame.
      if (outbox.idle && input.valueAsNumber !== value) input.value = value;
    }
  }

  function receive(message, buffers) {
    const mine = message.acknowledge === outbox.view;
    if (!frame && !mine) return; // Until the answer to "hello", frames may be partial.
    if (mine) outbox.answered(message.seconds);
    frame = message;
    painters.forEach((painter, i) => painter.update(message.layers[i], buffers));
    if (dragger && outbox.idle) dragger.grips = message.grips.map(([id, u, v]) => ({ id, u, v }));
    // The answer to the latest input cannot be overtaken, so draw it in the lull before the frame.
    if (mine && outbox.idle && !scheduled) show();
    else schedule();
  }

  let laidOutFor = "";
  let width = 0;
  function layOut() {
    width = panels.clientWidth || width; // JupyterLab hides the page while it changes theme.
    const tallest = Math.min(560, Math.max(250, 0.39 * innerHeight));
    const key = [width, tallest, devicePixelRatio, document.body.dataset.jpThemeLight].join();
    if (!width || key === laidOutFor) return;
    laidOutFor = key;
    const sideBySide = width >= 300 * painters.length;
    for (const painter of painters) painter.layOut(sideBySide ? width / painters.length - 1 : width, tallest);
    schedule();
  }

  const resizes = new ResizeObserver(() => requestAnimationFrame(layOut));
  const themes = new MutationObserver(layOut);
  resizes.observe(panels);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  addEventListener("resize", layOut);
  model.on("msg:custom", receive);
  outbox.post({ type: "hello" });
  return () => {
    resizes.disconnect();
    themes.disconnect();
    removeEventListener("resize", layOut);
    model.off("msg:custom", receive);
  };
}

export default { render };
