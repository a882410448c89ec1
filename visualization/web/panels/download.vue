<template><span hidden></span></template>

<script>
module.exports = {
  methods: {
    jupyter_piece(offset, [piece]) {
      if (!offset) this.pieces = [];
      this.pieces.push(new Blob([piece]));
    },
    jupyter_save(name, size) {
      const file = new Blob(this.pieces.splice(0));
      if (file.size != size) return alert("The connection broke during the download. Please try again.");
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    },
  },
};
</script>
