{ include("nexus.asl") }
