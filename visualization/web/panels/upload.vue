<template>
  <span>
    <v-btn text small title="A saved world, a downloaded run, or a scenario" @click="$refs.chooser.click()">
      <v-icon left small>mdi-folder-open-outline</v-icon>Open
    </v-btn>
    <input ref="chooser" type="file" accept=".npz,.zip,.toml,.txt" hidden @change="chosen">
  </span>
</template>

<script>
module.exports = {
  methods: {
    chosen(event) {
      if (!(this.file = event.target.files[0])) return;
      this.offer({ name: this.file.name, size: this.file.size });
      event.target.value = "";  // so that the same file can be chosen again
    },
    async jupyter_read(from, to) {
      if (this.file) this.piece(from, [await this.file.slice(from, to).arrayBuffer()]);
    },
  },
};
</script>
