<template>
  <div class="gale-world">
    <div class="gale-title">
      <h2>{{ shown.headline[0] }}</h2>
      <span class="gale-headline">{{ shown.headline[1] }}</span>
      <span class="gale-segments">
        <button v-for="(hint, name) in TOOLS" :title="hint" :aria-pressed="String(tool == name)"
          @click="tool = tool == name ? null : name">{{ name }}</button>
      </span>
      <span class="gale-epoch">Epoch <b ref="epoch"></b></span>
    </div>
    <div ref="stage" class="gale-stage">
      <canvas ref="canvas" role="img" aria-label="The world. Click a critter to inspect it."
        :class="{ 'gale-zoomed': zoom > 1, 'gale-drawing': tool }" @wheel="wheel" @pointerdown="grab" @pointermove="drag"
        @pointerup="release" @pointercancel="hand = sketch = null"></canvas>
    </div>
    <div class="gale-legend">
      <label>Colour by
        <select aria-label="Colour by" @change="colour($event.target.value)">
          <option v-for="name in shown.colourings" :key="name" :value="name" :selected="name == shown.colouring">{{ name }}</option>
        </select>
      </label>
      <span v-for="[label, fill] in shown.keys" class="gale-key">
        <i :style="{ background: fill }"></i>{{ label }}
      </span>
      <span v-if="!shown.keys.length" class="gale-key gale-ring">
        <i v-for="each in shown.colours" :style="{ background: each }"></i><span>like speech, like colour</span>
      </span>
      <span v-else class="gale-spring"></span>
      <span class="gale-key">
        <template v-for="(name, at) in shown.resources"><svg viewBox="-1 -1 2 2" :style="{ background: shown.rich[at] ? shown.tints[at] + TINT : '' }"><title v-if="shown.rich[at]">Ground of this tint is rich in {{ name }}s</title><path :d="shown.shapes[at]" /></svg>{{ name }}</template>
      </span>
      <span class="gale-segments">
        <button aria-label="Zoom out" title="Zoom out" :disabled="zoom == 1" @click="zoomBy(1 / 2)">−</button>
        <button aria-label="Zoom in" title="Zoom in. Then drag to pan" @click="zoomBy(2)">+</button>
        <button title="Show the whole world" :disabled="zoom == 1" @click="zoomBy(0)">Fit</button>
      </span>
    </div>
  </div>
</template>

<script>
const CLOSEST = 96, GLIDE_MS = 90, TRADE_MS = 900, FONT = "Roboto, system-ui, sans-serif";
const TINT = "38", BRUSH_PIXELS = { "Draw walls": 4, Erase: 18 };
const TOOLS = { "Draw walls": "Drag on the world to build a wall", Erase: "Drag over a wall to take it away" };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const channels = (hex) => [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16));
const isLight = (hex) => { const [r, g, b] = channels(hex); return 3 * r + 6 * g + b > 1400; };

module.exports = {
  data: () => ({ zoom: 1, tool: null, TOOLS, TINT }),
  computed: {
    shown() { return JSON.parse(this.json); },
    size() { return this.shown.size.join(); },
  },
  watch: {
    size() { this.zoomBy(0); },
    "$vuetify.theme.dark"() { this.$nextTick(() => { this.ink = null; this.repaint(); }); },
  },
  mounted() {
    this.centre = [0, 0];
    this.shapes = this.shown.shapes.map((shape) => new Path2D(shape));
    this.sheets = [0, 1].map(() => document.createElement("canvas"));
    this.resizes = new ResizeObserver(() => this.aim());
    this.resizes.observe(this.$refs.stage);
    document.fonts.load(`500 1em ${FONT}`).then(() => this.repaint());  // a canvas does not wait for it
  },
  beforeDestroy() {
    this.resizes.disconnect();
    cancelAnimationFrame(this.request);
  },
  methods: {
    // The camera.
    aim() {
      const { clientWidth, clientHeight } = this.$refs.stage, size = this.shown.size;
      if (!clientWidth || !clientHeight) return;
      this.box = [clientWidth, clientHeight];
      const whole = Math.min(clientWidth / size[0], clientHeight / size[1]);
      this.zoom = clamp(this.zoom, 1, Math.max(1, CLOSEST / whole));
      const pixels = (this.pixels = whole * this.zoom), half = this.box.map((side) => side / pixels / 2);
      this.centre = size.map((side, at) =>
        2 * half[at] >= side ? side / 2 : clamp(this.centre[at], half[at], side - half[at]));
      this.corner = this.centre.map((middle, at) => middle - half[at]);
      const [left, top] = this.corner.map((edge) => Math.max(0, Math.floor(edge) - 2));
      const [right, bottom] = this.centre.map((middle, at) => Math.ceil(middle + half[at]) + 2);
      const seen = { left, top, right, bottom, pixels };
      if (this.seen != (this.seen = JSON.stringify(seen))) this.look(seen);
      this.repaint();
    },
    cellAt(event) { return [event.offsetX, event.offsetY].map((px, at) => this.corner[at] + px / this.pixels); },
    onScreen(cell) { return cell.map((value, at) => (value + 0.5 - this.corner[at]) * this.pixels); },
    zoomBy(factor, about) {
      const before = this.pixels, centre = this.centre;
      this.zoom *= factor;
      this.aim();
      about = about || (this.frame && this.frame.followed);
      if (!about) return;
      this.centre = centre.map((middle, at) => about[at] + (middle - about[at]) * before / this.pixels);
      this.aim();
    },
    wheel(event) {
      if (this.zoom == 1 && event.deltaY > 0) return;  // the page may scroll
      event.preventDefault();
      this.zoomBy(2 ** (-clamp(event.deltaY, -100, 100) / 300), this.cellAt(event));
    },
    grab(event) {
      this.hand = { from: [event.clientX, event.clientY], centre: this.centre, moved: false };
      event.target.setPointerCapture(event.pointerId);
      if (!this.tool || event.button || event.shiftKey) return;
      const brush = Math.ceil(BRUSH_PIXELS[this.tool] / this.pixels);
      this.sketch = { points: [], brush, closed: this.tool != "Erase" };
      this.drag(event);
    },
    drag(event) {
      if (!this.hand) return;
      if (this.sketch) {
        this.sketch.points.push(this.cellAt(event));
        return this.repaint();
      }
      const moved = [event.clientX, event.clientY].map((now, at) => now - this.hand.from[at]);
      if (!(this.hand.moved ||= Math.hypot(...moved) > 4)) return;
      this.centre = this.hand.centre.map((middle, at) => middle - moved[at] / this.pixels);
      this.aim();
    },
    release(event) {
      if (this.sketch) this.stroke(this.sketch);
      else if (this.hand && !this.hand.moved) this.pick(this.cellAt(event));
      this.hand = this.sketch = null;
    },

    // Frames.
    jupyter_draw(frame, buffers) {
      if (!this.box) return;
      const last = this.frame;
      [frame.bytes, frame.ground] = buffers.map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
      frame.began = performance.now();
      frame.before = new Map(frame.slow && last && last.epoch + 1 == frame.epoch
        ? last.critters.map(([id, x, y]) => [id, [x, y]]) : []);
      this.frame = frame;
      const strays = (cell, at) => Math.abs(cell - this.centre[at]) * this.pixels > 0.3 * this.box[at];
      if (frame.followed && !this.hand && frame.followed.some(strays)) {
        this.centre = frame.followed;
        this.aim();
      }
      this.repaint();
    },
    repaint() {
      this.request ||= requestAnimationFrame(() => {
        this.request = null;
        if (this.frame && this.box) this.paint(this.frame, performance.now() - this.frame.began);
      });
    },
    paint(frame, age) {
      const canvas = this.$refs.canvas, density = window.devicePixelRatio;
      const [wide, high] = this.box.map((side) => Math.round(side * density));
      if (canvas.width != wide || canvas.height != high) Object.assign(canvas, { width: wide, height: high });
      if (!this.ink) {
        const style = getComputedStyle(canvas), names = ["card", "ground", "wall", "line", "text", "faint", "resource", "good", "bad", "trade"];
        this.ink = Object.fromEntries(names.map((name) => [name, style.getPropertyValue("--gale-" + name).trim()]));
      }
      const pen = canvas.getContext("2d", { alpha: false });
      pen.setTransform(density, 0, 0, density, 0, 0);
      pen.fillStyle = this.ink.card;
      pen.fillRect(0, 0, this.box[0] + 1, this.box[1] + 1);
      pen.fillStyle = this.ink.ground;
      const whole = [...this.onScreen([-0.5, -0.5]), ...this.shown.size.map((side) => side * this.pixels)];
      pen.fillRect(...whole);
      if (frame.ground) this.paintBlocks(pen, frame, 0, frame.ground, [...this.shown.tints.map((hex) => hex + TINT), this.ink.wall]);
      Object.assign(pen, { strokeStyle: this.ink.wall, lineWidth: 4 });
      if (!this.shown.wraps) pen.strokeRect(...whole);
      pen.textBaseline = "middle";
      if (frame.near) this.paintNear(pen, frame, Math.min(1, age / GLIDE_MS));
      else this.paintBlocks(pen, frame, 1, frame.bytes, [...this.shapes.map(() => this.ink.line), ...frame.colours]);
      if (this.sketch) this.paintSketch(pen, this.sketch);
      if (frame.followed) this.ring(pen, frame.followed, this.ink.text);
      if (age >= GLIDE_MS || !frame.before.size) {
        for (const talk of frame.talks) this.paintTalk(pen, talk, Math.min(1, age / TRADE_MS));
      }
      const trading = frame.talks.some((talk) => talk.goods.length);
      if (age < (trading ? TRADE_MS : frame.before.size ? GLIDE_MS : 0)) this.repaint();
      if (frame.number != this.acknowledged) {
        this.$refs.epoch.textContent = frame.epoch.toLocaleString("en-US");
        this.acknowledged = frame.number;
        // A message that waits for a lost connection makes Solara's client give up the session.
        const connection = window.solara?.debug?.kernel().connectionStatus ?? "connected";
        if (connection == "connected") this.drawn(frame.number);
      }
    },
    paintBlocks(pen, frame, layer, bytes, colours) {
      const [left, top, across, down, side] = frame.blocks, sheet = this.sheets[layer];
      if (!across || !down) return;
      const palette = new Uint32Array(new Uint8Array(["#00000000", ...colours].flatMap(channels)).buffer);
      const image = new ImageData(across, down), dots = new Uint32Array(image.data.buffer);
      for (let at = 0; at < dots.length; at++) dots[at] = palette[bytes[at]];
      Object.assign(sheet, { width: across, height: down }).getContext("2d").putImageData(image, 0, 0);
      pen.imageSmoothingEnabled = false;
      const block = side * this.pixels;
      pen.drawImage(sheet, ...this.onScreen([left - 0.5, top - 0.5]), across * block, down * block);
    },
    paintSketch(pen, { points, brush, closed }) {
      pen.save();
      Object.assign(pen, { strokeStyle: closed ? this.ink.wall : this.ink.ground, lineWidth: brush * this.pixels, lineCap: "round", lineJoin: "round", globalAlpha: 0.8 });
      pen.beginPath();
      for (const point of [points[0], ...points]) pen.lineTo(...this.onScreen(point.map((value) => value - 0.5)));
      pen.stroke();
      pen.restore();
    },
    paintNear(pen, frame, glide) {
      const [left, top, across, down] = frame.blocks, pixels = this.pixels;
      pen.fillStyle = this.ink.resource;
      for (let at = 0; at < across * down; at++) {
        if (!frame.bytes[at]) continue;
        const place = this.onScreen([left + (at % across), top + Math.floor(at / across)]);
        this.paintResource(pen, frame.bytes[at] - 1, place, pixels * 0.27);
      }
      Object.assign(pen, { font: `500 ${pixels * 0.56}px ${FONT}`, textAlign: "center", lineWidth: 1, strokeStyle: this.ink.faint });
      for (const [id, column, row, colour, name] of frame.critters) {
        let from = frame.before.get(id) || [column, row];
        if (Math.abs(from[0] - column) + Math.abs(from[1] - row) > 1) from = [column, row];  // it wrapped
        const [x, y] = this.onScreen([column, row].map((to, at) => from[at] + (to - from[at]) * glide));
        pen.fillStyle = frame.colours[colour];
        pen.beginPath();
        pen.arc(x, y, pixels * 0.46, 0, 7);
        pen.fill();
        if (pixels < 14) continue;
        pen.stroke();
        pen.fillStyle = isLight(frame.colours[colour]) ? "#111" : "#fff";
        const label = name == "@" ? String(id) : name;
        if (label.length < pixels / 6) pen.fillText(label, x, y + pixels * 0.04, pixels * 0.76);
      }
    },
    paintResource(pen, kind, place, radius) {
      pen.save();
      pen.transform(radius, 0, 0, radius, ...place);
      pen.fill(this.shapes[kind]);
      pen.restore();
    },
    ring(pen, cell, colour) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 });
      pen.beginPath();
      pen.arc(...this.onScreen(cell), Math.max(7, this.pixels * 0.5 + 2), 0, 7);
      pen.stroke();
    },
    paintTalk(pen, talk, progress) {
      const places = talk.places.map((cell) => this.onScreen(cell));
      const inView = (place) => place.every((px, at) => px >= 0 && px <= this.box[at]);
      talk.places.forEach((cell, side) => {
        const [here, there] = [places[side], places[1 - side]];
        if (!inView(here)) return;
        if (talk.goods.length) this.ring(pen, cell, this.ink.trade);
        const lines = talk.lines[side], leftward = here[0] < there[0] || (here[0] == there[0] && side == 0);
        const upward = here[1] < there[1] || (here[1] == there[1] && side == 0);
        this.paintBubble(pen, here, lines, leftward, upward, talk.goods[side]);
      });
      talk.goods.forEach((kind, side) => {
        const [from, to] = [places[side], places[1 - side]], lift = Math.sin(Math.PI * progress) * (side ? 20 : -20);
        pen.fillStyle = this.ink.trade;
        if (progress < 1) this.paintResource(pen, kind, from.map((px, at) => px + (to[at] - px) * progress + lift), 11);
      });
    },
    paintBubble(pen, [x, y], lines, leftward, upward, given) {
      const { good, bad, text, faint, trade } = this.ink;
      const rows = lines.map(([word, meaning, understood]) => [
        [understood ? "✓ " : "✗ ", understood ? good : bad, 700], [word, text, 700], [meaning && "  " + meaning, faint, 400],
      ]);
      if (given != null) rows.push([["⇄ gives a " + this.shown.resources[given], trade, 700]]);
      const measure = ([words, , weight]) => { pen.font = `${weight} 13px ${FONT}`; return pen.measureText(words).width; };
      const wide = 16 + Math.max(...rows.map((row) => row.reduce((sum, part) => sum + measure(part), 0)));
      const high = 8 + 17 * rows.length, gap = Math.max(6, this.pixels * 0.5) + 7;
      const top = clamp(upward ? y - gap - high : y + gap, 1, this.box[1] - high - 1);
      const covers = top < y + gap - 1 && top + high > y - gap + 1, inset = covers ? -gap : 18;
      if (covers && (leftward ? x : this.box[0] - x) < wide + gap) leftward = !leftward;
      const left = clamp(leftward ? x - wide + inset : x - inset, 1, this.box[0] - wide - 1);
      const root = [clamp(x, left + 10, left + wide - 10), clamp(y, top + 8, top + high - 8)];
      const reach = Math.hypot(root[0] - x, root[1] - y) || 1;
      Object.assign(pen, { fillStyle: this.ink.card, strokeStyle: faint, lineWidth: 1.25, textAlign: "left" });
      pen.beginPath();
      pen.moveTo(...root);
      pen.lineTo(...[x, y].map((px, at) => px + (root[at] - px) * (gap - 7) / reach));
      pen.stroke();
      pen.beginPath();
      pen.roundRect(left, top, wide, high, 8);
      pen.fill();
      pen.stroke();
      rows.forEach((row, line) => row.reduce((along, part) => {
        const width = measure(part);
        pen.fillStyle = part[1];
        pen.fillText(part[0], along, top + 13 + 17 * line);
        return along + width;
      }, left + 8));
    },
  },
};
</script>
