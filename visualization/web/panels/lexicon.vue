<template>
  <section class="gale-card gale-lexicon" aria-label="The language">
    <div class="gale-title">
      <h2>The language</h2>
      <span class="gale-spring"></span>
      <span class="gale-segments">
        <button v-for="measure in shown.measures" :aria-pressed="String(measure == shown.measure)" @click="choose(measure)">{{ measure }}</button>
      </span>
    </div>
    <table class="gale-table">
      <tr>
        <th class="gale-corner">{{ shown.corner }}</th>
        <th v-for="name in shown.columns" scope="col">{{ name }}</th>
      </tr>
      <tr v-for="[name, colour, cells] in shown.rows">
        <th scope="row" :title="name"><span class="gale-key"><i v-if="colour" :style="{ background: colour }"></i>{{ name }}</span></th>
        <template v-for="cell in cells">
          <td v-if="cell" :title="cell[2]" :style="{ '--heat': (cell[1] || 0) + '%' }"
            :class="{ 'gale-hot': cell[1] > 62, 'gale-cold': !cell[1] }"><b v-if="cell[0]">{{ cell[0] }}</b>{{ cell[1] == null ? "·" : cell[1] + "%" }}</td>
          <th v-else></th>
        </template>
      </tr>
    </table>
    <p class="gale-note">{{ shown.caption }}</p>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
