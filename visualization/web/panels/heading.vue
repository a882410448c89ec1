<template>
  <div class="gale-title">
    <h2>{{ shown.headline[0] }}</h2>
    <span class="gale-headline" :title="shown.headline[1]">{{ shown.headline[1] }}</span>
    <span class="gale-epoch">{{ unit }} <b>{{ shown.epoch }}</b></span>
  </div>
</template>

<script>
module.exports = {
  props: ["shown", "unit"],
  updated() {
    // A message that waits for a lost connection makes Solara's client give up the session.
    const connection = () => window.solara?.debug?.kernel().connectionStatus ?? "connected";
    requestAnimationFrame(() => connection() == "connected" && this.$emit("drawn", this.shown.frame));
  },
};
</script>
