<template>
  <section class="gale-card gale-feed" aria-label="Games">
    <div class="gale-title"><h2>Games</h2><span class="gale-note">latest first</span></div>
    <div class="gale-meetings" tabindex="0">
      <p v-if="!shown.length">
        <b>Watch a grammar grow from nothing.</b> One agent thinks of a formula of logic and says it, inventing words if it must.
        Another hears only a string of letters, and guesses the formula. They learn from the result, and look for patterns in what they know.
        Press Play.
      </p>
      <div v-for="game in shown" class="gale-meeting gale-utterance">
        <b :class="game.success ? 'gale-good' : 'gale-bad'">{{ game.success ? "✓" : "✗" }}</b>
        <span class="gale-note">{{ game.epoch.toLocaleString("en-US") }}</span>
        Agent {{ game.speaker }} means {{ game.formula }} and {{ game.invented ? "invents" : "says" }} <b class="gale-sentence">{{ game.words.join("") }}</b>;
        agent {{ game.hearer }} {{ game.heard == null ? "cannot parse it" : game.heard == game.formula ? "understands" : "guesses " + game.heard }}{{ game.adopted ? ", and adopts it" : "" }}.
      </div>
    </div>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
