<template>
  <section class="gale-card gale-asking" aria-label="Ask the agents">
    <div class="gale-title"><h2>Ask the agents</h2><span class="gale-note">they learn nothing from it</span></div>
    <form @submit.prevent="say(formula || (formula = shown.example))">
      <input v-model="formula" aria-label="Formula" :placeholder="'A formula, such as ' + shown.example" spellcheck="false" autocapitalize="off">
      <span class="gale-segments"><button>Say</button></span>
    </form>
    <form @submit.prevent="parse(sentence)">
      <input v-model="sentence" aria-label="Sentence" placeholder="A sentence in their language" spellcheck="false" autocapitalize="off">
      <span class="gale-segments"><button>Parse</button></span>
    </form>
    <div class="gale-meetings" role="status" tabindex="0">
      <p v-if="!answer" class="gale-note">Type not, and, or, -> and &lt;->, or ¬ ∧ ∨ → ↔, with brackets as you like.</p>
      <pre v-else-if="answer.error" class="gale-bad"><span>{{ answer.error.split("\n")[0] }}</span>{{ answer.error.split("\n").slice(1).join("\n") }}</pre>
      <template v-else>
        <div v-for="[words, agents] in answer.verb == 'say' ? answer.rows : []" class="gale-meeting">
          <button v-if="words" class="gale-name gale-form" title="Parse this" @click="parse((sentence = words.replaceAll(' ', '')))">{{ words }}</button>
          <b v-else class="gale-form">would have to invent</b>
          <div>{{ agents }}</div>
        </div>
        <div v-for="row in answer.verb == 'parse' ? answer.rows : []" class="gale-meeting">
          <b class="gale-form">{{ row.formula || "no parse" }}</b>
          <div v-if="row.formula">{{ row.words }} · score {{ row.score }}</div>
          <div>{{ [row.best && (row.formula ? "the best reading for " : "") + row.best, row.other && "a lesser reading for " + row.other].filter(Boolean).join("; ") }}</div>
        </div>
        <p class="gale-note">
          {{ answer.more ? `And ${answer.more} more. ` : "" }}Asked after game {{ answer.epoch.toLocaleString("en-US") }}.
          <button v-if="answer.epoch != shown.epoch" class="gale-name" @click="answer.verb == 'say' ? say(answer.text) : parse(answer.text)">Ask again</button>
        </p>
      </template>
    </div>
  </section>
</template>

<script>
module.exports = {
  data: () => ({ formula: "", sentence: "" }),
  computed: {
    shown() { return JSON.parse(this.json); },
    answer() { return this.shown.answer; },
  },
};
</script>
