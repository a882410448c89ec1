<template>
  <section class="gale-card gale-charts" :class="shown.kind" :aria-label="shown.title">
    <div class="gale-title">
      <h2>{{ shown.title }}</h2>
      <span v-for="[name, colour, kind] in shown.legend" class="gale-key" :class="kind" :title="name">
        <i :style="{ color: colour }"></i><span>{{ name }}</span>
      </span>
      <span class="gale-spring"></span>
      <gale-pager v-for="pager in [shown.pager].filter(Boolean)" :pager="pager" @turn="show"></gale-pager>
      <span v-if="shown.pin" class="gale-segments">
        <button title="Keep these curves, to compare the next run with them" @click="pin(true)">{{ shown.pin.label }}</button>
        <button v-if="shown.pin.held" @click="pin(false)">Unpin</button>
      </span>
    </div>
    <div class="gale-plots">
      <figure v-for="(chart, at) in shown.charts">
        <figcaption :title="chart.help">{{ chart.title }} <b>{{ chart.now }}</b></figcaption>
        <div class="gale-plot" @pointermove="point($event, at)" @pointerleave="hover = null">
          <div v-for="[value, label] in chart.axis.ticks" class="gale-tick-y" :style="{ bottom: 100 * value / chart.axis.high + '%' }"><span>{{ label }}</span></div>
          <span v-for="[value, label] in shown.epochs.ticks" class="gale-tick-x" :style="{ left: across(value) }">{{ label }}</span>
          <span class="gale-axis-name">epoch</span>
          <div v-for="[start, end, name] in stages" class="gale-band" :style="{ left: across(start), width: across(end - start) }">
            <span v-if="at == 0 && (end - start) / shown.epochs.high > 0.012 * (name.length + 0.5)">{{ name }}</span>
          </div>
          <svg :viewBox="`0 0 ${SIDE} ${SIDE}`" preserveAspectRatio="none">
            <path v-for="(line, index) in chart.series" :d="paths[at][index]" :class="{ 'gale-dashed': line.dashed }"
              :fill="line.stacked ? line.colour : 'none'" :stroke="line.stacked ? 'none' : line.colour" />
          </svg>
          <div v-if="chart.level" class="gale-level" :style="{ bottom: 100 * chart.level[0] / chart.axis.high + '%' }"><span>{{ chart.level[1] }}</span></div>
          <div v-for="([epoch, text], index) in shown.marks" class="gale-mark" :style="{ left: across(epoch) }">
            <span v-if="at == 0 && index == shown.marks.length - 1" :class="{ 'gale-flipped': epoch > shown.epochs.high / 2 }">{{ text }}</span>
          </div>
          <div v-if="hover && hover.at == at" class="gale-cursor" :style="{ left: across(readout.epoch) }">
            <div class="gale-tip" role="tooltip" :class="{ 'gale-flipped': hover.flipped }">
              <b>Epoch {{ readout.epoch.toLocaleString("en-US") }}</b>
              <div v-for="[line, value] in readout.values" class="gale-key" :class="line.stacked ? 'gale-area' : line.dashed ? 'gale-dashes' : 'gale-line'">
                <i :style="{ color: line.colour }"></i>{{ line.name }}<span class="gale-spring"></span>
                <b>{{ value == null ? "none" : value.toLocaleString("en-US", { maximumFractionDigits: 1 }) + chart.unit }}</b>
              </div>
              <div v-for="[epoch, text] in readout.marks">At {{ epoch.toLocaleString("en-US") }}: {{ text }}</div>
            </div>
          </div>
        </div>
      </figure>
    </div>
  </section>
</template>

<script>
const SIDE = 1000;
const nearest = (xs, x) => xs.reduce((best, each, at) => (Math.abs(each - x) < Math.abs(xs[best] - x) ? at : best), 0);

module.exports = {
  data: () => ({ hover: null, SIDE }),
  computed: {
    shown() { return JSON.parse(this.json); },
    stages() {
      const stages = this.shown.stages || [], high = this.shown.epochs.high;
      return stages.map(([start, name], at) => [start, Math.min(stages[at + 1]?.[0] ?? high, high), name]).filter(([start]) => start < high);
    },
    paths() {
      return this.shown.charts.map((chart) => {
        const spot = (x, y) => `${Math.round(SIDE * x / this.shown.epochs.high)} ${Math.round(SIDE * (1 - y / chart.axis.high))}`;
        let floor = [];
        return chart.series.map(({ x, y, stacked }) => {
          if (!stacked) return y.map((value, at) => (value == null ? "" : (y[at - 1] == null ? "M" : "L") + spot(x[at], value))).join("");
          const under = x.map((epoch, at) => spot(epoch, floor[at] || 0)).reverse();
          floor = y.map((value, at) => value + (floor[at] || 0));
          return "M" + [...x.map((epoch, at) => spot(epoch, floor[at])), ...under].join("L");
        });
      });
    },
    readout() {
      const lines = this.shown.charts[this.hover.at].series, high = this.shown.epochs.high, wanted = this.hover.share * high;
      const reach = (line) => line.x[line.x.length - 1];
      const ruler = lines.find((line) => reach(line) >= wanted) || lines.reduce((a, b) => (reach(b) > reach(a) ? b : a));
      const epoch = ruler.x[nearest(ruler.x, wanted)];
      const values = lines.filter((line) => reach(line) >= epoch).map((line) => [line, line.y[nearest(line.x, epoch)]]);
      return {
        epoch,
        values: ruler.stacked ? values.reverse() : values,
        marks: this.shown.marks.filter(([at]) => Math.abs(at - wanted) < high / 25).slice(-3),
      };
    },
  },
  methods: {
    across(epoch) { return 100 * epoch / this.shown.epochs.high + "%"; },
    point(event, at) {
      const { left, width } = event.currentTarget.getBoundingClientRect();
      this.hover = { at, share: (event.clientX - left) / width, flipped: event.clientX > window.innerWidth - 240 };
    },
  },
};
</script>
