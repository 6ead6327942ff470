+!train(Type) <- train(Type).
