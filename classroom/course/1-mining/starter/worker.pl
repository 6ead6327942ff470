% Every SCV runs this. They all take the first field, where most of them stand in line.

act(gather(Field)) :- condition(idle), harvesters(Field, _Assigned, _Wanted).
