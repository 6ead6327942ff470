// The host gives each agent the goal !act once a frame.

+!act : idle & harvesters(Field, Assigned, Wanted) & Assigned < Wanted <-
    .do(gather(Field)).

+!act.
