+!act : queueSize(0) & resources(Minerals, _, Used, Total) & Minerals >= 50 & Used < Total <-
    .do(train(scv)).

+!act.
