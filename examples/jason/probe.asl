+!build(Type) <- build(Type).

+order(none, _, _, _, _, _) : harvesters(Field, Assigned, Wanted) & Assigned < Wanted <-
    gather(Field).
+order(none, _, _, _, _, _) : harvesters(Field, _, _) <- gather(Field).
