<template>
  <v-menu offset-y left :close-on-content-click="false" @input="copied = false">
    <template v-slot:activator="{ on }">
      <v-btn text small v-on="on"><v-icon left small>mdi-link-variant</v-icon>Link</v-btn>
    </template>
    <v-card class="gale-link">
      <template v-if="shown.query">
        <p>This link repeats the run up to epoch {{ shown.epoch }}, with every change. It works wherever this server can be reached.</p>
        <input ref="field" aria-label="Link to this run" readonly :value="address" @focus="$event.target.select()">
        <v-btn small depressed color="primary" @click="copy">{{ copied ? "Copied" : "Copy" }}</v-btn>
      </template>
      <p v-else>This run has too many changes for a link. Download the run folder instead.</p>
    </v-card>
  </v-menu>
</template>

<script>
module.exports = {
  data: () => ({ copied: false }),
  computed: {
    shown() { return JSON.parse(this.json); },
    address() { return location.origin + location.pathname + (this.shown.query ? "?" + this.shown.query : ""); },
  },
  watch: {
    shown(now, before) {
      clearTimeout(this.timer);
      if (!(this.moved ||= now.query != before.query) || !now.query) return;
      sessionStorage.setItem("gale.run", now.query);  // for assets/custom.js
      // Each address goes into the browser's history, so only those that the user dwells on.
      if (now.settled) this.timer = setTimeout(() => history.replaceState(history.state, "", this.address), 300);
    },
  },
  methods: {
    copy() {
      this.$refs.field.select();
      this.copied = document.execCommand("copy");  // the clipboard's own interface needs https
    },
  },
};
</script>
