<template>
  <section v-if="shown" class="gale-card gale-dialects" aria-label="Dialects">
    <div class="gale-title">
      <h2>{{ shown.count || "No" }} dialect{{ shown.count == 1 ? "" : "s" }}</h2>
      <span class="gale-spring"></span>
      <span v-if="shown.count" class="gale-note">understood by</span>
    </div>
    <table v-if="shown.count" class="gale-table" :style="{ '--rows': shown.rows.length }">
      <tr>
        <th></th>
        <th v-for="row in shown.rows" scope="col"><span class="gale-key"><i :style="{ background: row.colour }"></i>{{ row.number }}</span></th>
      </tr>
      <tr v-for="row in shown.rows">
        <th scope="row" :title="row.lexicon">
          <span class="gale-key"><i :style="{ background: row.colour }"></i><b>Dialect {{ row.number }}:</b> {{ row.size }} critters</span>
          <small>{{ row.words }}</small>
        </th>
        <td v-for="share in row.understood" :style="{ '--heat': share + '%' }" :class="{ 'gale-hot': share > 62 }">{{ share }}%</td>
      </tr>
    </table>
    <p v-else>A dialect is a group of critters that understand each other better than luck would explain.</p>
    <p class="gale-note" title="Frustration is how much of who understands whom the best split into groups cannot explain.">{{ shown.notes }}</p>
  </section>
  <span v-else hidden></span>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
