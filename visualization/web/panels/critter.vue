<template>
  <section v-if="shown" class="gale-card gale-critter" aria-label="Critter">
    <div class="gale-title">
      <h2>Critter {{ shown.name }}</h2>
      <span v-if="shown.parents.length" class="gale-note">child of
        <button class="gale-name" @click="follow(shown.parents[0][0])">{{ shown.parents[0][1] }}</button> and
        <button class="gale-name" @click="follow(shown.parents[1][0])">{{ shown.parents[1][1] }}</button>
      </span>
      <span v-else class="gale-note">{{ shown.origin }}</span>
      <span class="gale-spring"></span>
      <span class="gale-segments">
        <button title="Set every weight of its brain and genes to 0" @click="clear(shown.id)">Clear weights</button>
        <button aria-label="Previous critter" title="Previous critter" @click="turn(-1)">‹</button>
        <button aria-label="Next critter" title="Next critter" @click="turn(1)">›</button>
        <button aria-label="Stop following" title="Stop following" @click="follow(null)">✕</button>
      </span>
    </div>
    <div class="gale-facts">
      <span>Lifespan <b>{{ shown.lifespan }}</b></span>
      <span>Trades <b>{{ shown.trades }}</b></span>
      <span v-if="shown.specialty">Specialty <b>{{ shown.specialty }}</b></span>
      <span class="gale-spring"></span>Hoard
      <span v-for="[name, count, shape] in shown.hoard" class="gale-key" :title="name">
        <svg viewBox="-1 -1 2 2" role="img" :aria-label="name"><path :d="shape" /></svg><b>{{ count }}</b>
      </span>
    </div>
    <table class="gale-table gale-weights">
      <colgroup><col style="width: 62px"><col :span="columns"><col style="width: 6px"><col :span="columns" :style="{ width: 33.6 / columns + '%' }"></colgroup>
      <tr><th></th><th :colspan="columns"><b>Brain</b> (click a weight to edit)</th><th></th><th :colspan="columns"><b>Genes</b></th></tr>
      <tr>
        <template v-for="part in 2">
          <th class="gale-corner">{{ part == 1 ? shown.corner : "" }}</th>
          <th v-for="[, name, shapes] in shown.meanings" :title="name">
            <svg :viewBox="`${shapes.length - 3} -1 4 2`" role="img" :aria-label="name">
              <path v-for="(shape, at) in shapes" :d="shape" :transform="`translate(${2 * at})`" />
            </svg>
          </th>
        </template>
      </tr>
      <tr v-for="([word, name], row) in shown.words" :key="word">
        <th scope="row" :title="name">{{ name }}</th>
        <td v-for="([meaning, offer], column) in shown.meanings" :key="meaning" v-bind="look(shown.brain[row][column])">
          <input :aria-label="`${name} for ${offer}`" maxlength="40"
            :value="editing == `${word} ${meaning}` ? typed : shown.brain[row][column].text"
            @focus="edit($event, `${word} ${meaning}`, shown.brain[row][column])"
            @input="typed = $event.target.value" @keydown.enter="$event.target.blur()"
            @keydown.esc="typed = before; $event.target.blur()" @blur="leave(word, meaning)">
        </td>
        <th></th>
        <td v-for="cell in shown.genes[row]" v-bind="look(cell)">{{ cell.text }}</td>
      </tr>
    </table>
    <div v-if="shown.pagers.some(Boolean)" class="gale-facts">
      <gale-pager v-for="pager in shown.pagers.filter(Boolean)" :pager="pager" @turn="show"></gale-pager>
    </div>
    <p v-else class="gale-note">The strongest word in each column is outlined. That is the one it says.</p>
  </section>
</template>

<script>
module.exports = {
  data: () => ({ editing: null, typed: "", before: "", critter: 0 }),
  computed: {
    shown() { return JSON.parse(this.json); },
    columns() { return this.shown.meanings.length; },
  },
  methods: {
    look(cell) {
      return { class: { "gale-said": cell.said, "gale-negative": cell.heat < 0 }, style: { "--heat": Math.abs(cell.heat) + "%" } };
    },
    edit(event, at, cell) {
      Object.assign(this, { editing: at, typed: cell.exact, before: cell.exact, critter: this.shown.id });
      this.$nextTick(() => event.target.select());
    },
    leave(word, idea) {
      if (this.typed != this.before) this.set_weight([this.critter, word, idea, this.typed]);
      this.editing = null;
    },
  },
};
</script>
