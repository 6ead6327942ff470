"""The Prolog host: it runs a bot's agents in SWI-Prolog, one after the other."""
