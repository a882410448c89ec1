<template>
  <div class="gale-world">
    <gale-heading :shown="shown" unit="Play" @drawn="drawn"></gale-heading>
    <div class="gale-matrices" :class="{ 'gale-dense': shown.messages.length > 8 || shown.states.length > 8 }">
      <table v-for="(table, side) in shown.tables" class="gale-table" :aria-label="SIDES[side][0]">
        <caption><b>{{ SIDES[side][0] }}</b> {{ SIDES[side][1] }}</caption>
        <tr>
          <th class="gale-corner" :style="{ width: labelWidth }">{{ SIDES[side][2] }}</th>
          <th v-for="message in shown.messages" scope="col">{{ message }}</th>
        </tr>
        <tr v-for="([state, heldOut], row) in shown.states">
          <th scope="row" :class="{ 'gale-held-out': heldOut }">{{ state }}</th>
          <td v-for="share in table[row]" :style="{ '--heat': share + '%' }"
            :class="{ 'gale-hot': share > 62, 'gale-cold': !share }"><span>{{ share }}%</span></td>
        </tr>
      </table>
    </div>
    <div class="gale-legend gale-note">
      <span v-if="shown.states.some(([, heldOut]) => heldOut)" class="gale-held-out">These states never come up in play.</span>
      <span v-if="shown.more">{{ shown.more }}</span>
      <span class="gale-spring"></span>
      <gale-pager v-for="pager in [shown.pager].filter(Boolean)" :pager="pager" @turn="show"></gale-pager>
    </div>
  </div>
</template>

<script>
const SIDES = [["Sender", "chance of each message, in a state", "state"], ["Receiver", "chance of each act, on a message", "act"]];

module.exports = {
  data: () => ({ SIDES }),
  computed: {
    shown() { return JSON.parse(this.json); },
    labelWidth() { return Math.max(5, ...this.shown.states.map(([state]) => state.length)) + "ch"; },
  },
};
</script>
