act(train(scv)).
