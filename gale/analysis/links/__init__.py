"""Link grammar learnt from a corpus, after Linas Vepštas's note on aggregate satisfaction."""
