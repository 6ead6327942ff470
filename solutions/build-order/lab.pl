act(research(stimpack)).
