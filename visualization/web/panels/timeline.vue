<template>
  <div class="gale-timeline">
    <span>0</span>
    <div class="gale-track" :style="{ '--done': share(held == null ? shown.epoch : held) }">
      <i v-for="[epoch, text] in shown.marks" :style="{ '--at': share(epoch) }" :title="text"></i>
      <input type="range" aria-label="Timeline" title="Drag to rewind, or to run ahead" min="0" :max="end"
        :value="held == null ? shown.epoch : held" @input="hold" @change="letGo">
    </div>
    <b v-if="held != null">to {{ held.toLocaleString("en-US") }}</b>
    <b v-else-if="shown.task" role="status">{{ shown.task }}</b>
    <span v-else>{{ end.toLocaleString("en-US") }}</span>
    <input v-model="typed" aria-label="Go to epoch" placeholder="Go to epoch" inputmode="numeric" maxlength="20"
      @keydown.enter="go(typed); typed = ''">
  </div>
</template>

<script>
module.exports = {
  data: () => ({ held: null, heldEnd: 0, typed: "" }),
  computed: {
    shown() { return JSON.parse(this.json); },
    end() { return this.held == null ? this.shown.end : this.heldEnd; },
  },
  methods: {
    share(epoch) { return epoch / this.end; },
    hold(event) { [this.heldEnd, this.held] = [this.end, Number(event.target.value)]; },
    letGo(event) {
      this.go(Number(event.target.value));
      this.held = null;
    },
  },
};
</script>
