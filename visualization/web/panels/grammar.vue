<template>
  <div class="gale-world">
    <gale-heading :shown="shown" unit="Game" @drawn="drawn"></gale-heading>
    <div class="gale-legend">
      <span class="gale-segments">
        <button :aria-pressed="String(!shown.agent)" @click="follow(null)">The language</button>
        <button :aria-pressed="String(!!shown.agent)" @click="follow(shown.agent || 1)">An agent’s rules</button>
      </span>
      <gale-pager v-if="shown.pager" :pager="shown.pager" @turn="follow($event[1] + 1)"></gale-pager>
      <span v-if="shown.ruleCount > shown.rules.length" class="gale-note">the best {{ shown.rules.length }} of {{ shown.ruleCount }}</span>
    </div>
    <div class="gale-listing" tabindex="0">
      <table v-if="shown.agent" aria-label="Rules">
        <tr><th>rule</th><th class="gale-share">score</th><th>uses</th></tr>
        <tr v-for="[rule, score, uses] in shown.rules">
          <td class="gale-form">{{ rule }}</td>
          <td class="gale-share" :style="{ '--share': 100 * score + '%' }">{{ score.toFixed(2) }}</td>
          <td>{{ uses.toLocaleString("en-US") }}</td>
        </tr>
      </table>
      <table v-else class="gale-entries" aria-label="The language">
        <tr><th>meaning</th><th>form</th><th class="gale-share">agents</th><th>rivals</th></tr>
        <tr v-for="[meaning, [first, ...rivals], more] in shown.entries">
          <td>{{ meaning }}</td>
          <td class="gale-form"><span v-for="word in first ? first[0].split(' ') : []" :class="{ 'gale-word': !/^[PQ]$/.test(word) }">{{ word + " " }}</span></td>
          <td class="gale-share" :style="{ '--share': 100 * (first ? first[1] : 0) / shown.population + '%' }">{{ first ? first[1] : 0 }} of {{ shown.population }}</td>
          <td class="gale-note">{{ rivals.map(([form, agents]) => `${form} (${agents})`).join(", ") + (more ? ", …" : "") }}</td>
        </tr>
      </table>
    </div>
  </div>
</template>

<script>
module.exports = {
  computed: { shown() { return JSON.parse(this.json); } },
};
</script>
