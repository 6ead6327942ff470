"""The Prolog host: one SWI-Prolog engine for each agent."""
