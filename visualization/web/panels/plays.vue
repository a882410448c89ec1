<template>
  <section class="gale-card gale-feed" aria-label="Plays">
    <div class="gale-title"><h2>Plays</h2><span class="gale-note">latest first</span></div>
    <div class="gale-meetings" tabindex="0">
      <p v-if="!shown.plays.length">
        <b>Watch signals come to mean something.</b> Nature picks a state. The sender sees it, and sends a message.
        The receiver sees only the message, and guesses the state. If it is right, both become likelier to do the same again.
        Press Play.
      </p>
      <div v-for="play in shown.plays" class="gale-meeting gale-utterance">
        <b :class="play.act == play.state ? 'gale-good' : 'gale-bad'">{{ play.act == play.state ? "✓" : "✗" }}</b>
        <span class="gale-note">{{ play.epoch.toLocaleString("en-US") }}</span>
        Sender{{ shown.many ? " " + play.sender : "" }} sees {{ play.state }} and sends <b>{{ play.message }}</b>;
        receiver{{ shown.many ? " " + play.receiver : "" }} picks {{ play.act }}.
      </div>
    </div>
  </section>
</template>

<script>
module.exports = { computed: { shown() { return JSON.parse(this.json); } } };
</script>
