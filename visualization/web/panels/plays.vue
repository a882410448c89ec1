<template>
  <section class="gale-card gale-feed" aria-label="Plays">
    <div class="gale-title"><h2>Plays</h2><span class="gale-note">latest first</span></div>
    <div class="gale-meetings" tabindex="0">
      <p v-if="!shown.plays.length"><b>{{ shown.welcome[0] }}</b> {{ shown.welcome[1] }} Press Play.</p>
      <div v-for="[epoch, won, [before, said, after]] in shown.plays" class="gale-meeting gale-utterance">
        <b :class="won ? 'gale-good' : 'gale-bad'">{{ won ? "✓" : "✗" }}</b>
        <span class="gale-note">{{ epoch.toLocaleString("en-US") }}</span>
        {{ before }}<b class="gale-sentence">{{ said }}</b>{{ after }}
      </div>
    </div>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
