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
        <th class="gale-corner">I give<br>I want</th>
        <th v-for="[give, want] in shown.ideas" scope="col">{{ give }}<br>{{ want }}</th>
      </tr>
      <tr v-for="[word, colour, cells] in shown.rows">
        <th scope="row"><span class="gale-key"><i :style="{ background: colour }"></i>{{ word }}</span></th>
        <td v-for="[percent, text] in cells" :title="text" :style="{ '--heat': (percent || 0) + '%' }"
          :class="{ 'gale-hot': percent > 62, 'gale-cold': !percent }">{{ percent == null ? "·" : percent + "%" }}</td>
      </tr>
    </table>
    <p class="gale-note">{{ shown.caption }}</p>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
