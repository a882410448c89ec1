<template>
  <span class="gale-segments gale-pager">
    <button :aria-label="'Earlier ' + pager.what" @click="$emit('turn', [pager.what, pager.back])">‹</button>
    <span>{{ pager.label }}</span>
    <button :aria-label="'Later ' + pager.what" @click="$emit('turn', [pager.what, pager.on])">›</button>
  </span>
</template>

<script>
module.exports = { props: ["pager"] };
</script>
