<template>
  <div class="gale-experiments">
    <form class="gale-card" @submit.prevent="start(form)">
      <h2>Which settings give a language?</h2>
      <p class="gale-note">
        Each pair of values is run many times, with the world’s other parameters. List the values, or give a
        range: 0:0.1:5 is five values from 0 to 0.1, and 1:100:5:log spaces them by ratio.
      </p>
      <label>Fecundities <input v-model="form.fecundity" maxlength="300"></label>
      <label>Learning rates <input v-model="form.learning_rate" maxlength="300"></label>
      <div class="gale-pair">
        <label>Runs of each <input v-model="form.replicates" maxlength="20" inputmode="numeric"></label>
        <label>Epochs in a run <input v-model="form.epochs" maxlength="20" inputmode="numeric"></label>
      </div>
      <div class="gale-pair">
        <v-btn type="submit" depressed color="primary" :disabled="shown.running">Run sweep</v-btn>
        <v-btn v-if="shown.running" text @click="cancel(null)">Cancel</v-btn>
        <v-btn v-else-if="shown.cells && shown.done == shown.runs" text @click="save(null)">Save runs.csv</v-btn>
      </div>
      <template v-if="shown.cells">
        <progress :value="shown.done" :max="shown.runs"></progress>
        <p role="status">{{ shown.progress }}</p>
        <span class="gale-spring"></span>
        <p class="gale-note">The same sweep in a terminal, for figures and curves:</p>
        <p class="gale-command"><span v-for="word in shown.command.split(/(?<= )/)">{{ word }}</span></p>
      </template>
    </form>
    <section class="gale-card" aria-label="Results">
      <div class="gale-title">
        <h2>Results</h2>
        <span class="gale-spring"></span>
        <span class="gale-segments">
          <button v-for="measure in shown.measures" :aria-pressed="String(measure == shown.measure)" @click="choose(measure)">{{ measure }}</button>
        </span>
      </div>
      <p class="gale-note">{{ shown.cells ? shown.caption + " Click a cell to open one of its runs." : "Press Run sweep. The cells fill in as runs finish, and their intervals narrow." }}</p>
      <table v-if="shown.cells" class="gale-table gale-grid">
        <tr><th class="gale-corner"></th><th :colspan="shown.values[1].length"><b>learning rate</b></th></tr>
        <tr><th><b>fecundity</b></th><th v-for="value in shown.values[1]" scope="col">{{ value }}</th></tr>
        <tr v-for="(value, row) in shown.values[0]">
          <th scope="row">{{ value }}</th>
          <td v-for="[at, cell] in cellsOf(row)" :style="{ '--heat': (cell ? cell.heat : 0) + '%' }" :class="{ 'gale-hot': cell && cell.heat > 62 }">
            <button v-if="cell" :title="cell.label" :aria-label="cell.label" @click="open(at)">
              {{ cell.text }}<small v-for="note in cell.notes">{{ note }}</small>
            </button>
          </td>
        </tr>
      </table>
    </section>
  </div>
</template>

<script>
module.exports = {
  data: () => ({ form: {} }),
  computed: { shown() { return JSON.parse(this.json); } },
  created() { this.form = { ...this.shown.form }; },
  methods: {
    cellsOf(row) {
      const across = this.shown.values[1].length;
      return [...this.shown.cells.entries()].slice(row * across, (row + 1) * across);
    },
  },
};
</script>
