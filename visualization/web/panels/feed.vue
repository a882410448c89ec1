<template>
  <section v-if="shown.welcome" class="gale-card gale-welcome" aria-label="Welcome">
    <p>
      <b>Watch a language invent itself.</b> Each circle is a critter. To live, it needs {{ shown.needs }},
      so it barters with its neighbours. But they have no words in common. A word that is understood grows stronger, and one that
      is not grows weaker. Nobody is in charge. Will they agree?
    </p>
    <v-btn small outlined color="primary" @click="tour(null)">Show me, slowly at first</v-btn>
  </section>
  <section v-else class="gale-card gale-feed" aria-label="Conversations">
    <div class="gale-title"><h2>{{ shown.title }}</h2><span class="gale-note">latest first</span></div>
    <div class="gale-meetings" tabindex="0">
      <p v-if="!shown.meetings.length" class="gale-note">None has been overheard yet. Play, or step on.</p>
      <div v-for="meeting in shown.meetings" class="gale-meeting">
        <div>
          <button class="gale-name" @click="follow(meeting.pair[0][0])">{{ meeting.pair[0][1] }}</button> meets
          <button class="gale-name" @click="follow(meeting.pair[1][0])">{{ meeting.pair[1][1] }}</button>
          at epoch {{ meeting.epoch }}. <span :class="{ 'gale-traded': meeting.traded }">{{ meeting.ending }}</span>
        </div>
        <div v-for="line in meeting.lines" class="gale-utterance">
          <b :class="line.understood ? 'gale-good' : 'gale-bad'">{{ line.understood ? "✓" : "✗" }}</b>
          {{ line.speaker }} says <b>{{ line.word }}</b> to offer {{ line.meant }}; {{ line.reply }}
        </div>
      </div>
    </div>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
