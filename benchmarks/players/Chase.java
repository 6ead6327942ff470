import eis.EILoader;
import eis.EnvironmentInterfaceStandard;
import eis.EnvironmentListener;
import eis.PerceptUpdate;
import eis.exceptions.EnvironmentInterfaceException;
import eis.iilang.*;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The rule of chase/, with a thread for each agent: `Chase JAR DIALECT GAME`. */
public class Chase implements EnvironmentListener {
    private static EnvironmentInterfaceStandard eis;
    private static String marine;

    public static void main(String[] arguments) throws Exception {
        marine = arguments[1].equals("broodWar") ? "terranMarine" : "marine";
        var percepts = new ParameterList();
        for (String name : List.of(marine, "nearestEnemy", "enemy")) {
            percepts.add(new Identifier(name));
        }
        eis = EILoader.fromJarFile(new File(arguments[0]));
        eis.attachEnvironmentListener(new Chase());
        eis.init(Map.of(
                "own_race", new Identifier("terran"),
                "dialect", new Identifier(arguments[1]),
                "game", new Identifier(arguments[2]),
                "turn_ms", new Numeral(60_000),
                "percepts", new ParameterList(percepts)));
        eis.start();
    }

    private static void chase(String agent) throws EnvironmentInterfaceException {
        Parameter target = null;
        while (eis.getState() != EnvironmentState.KILLED) {
            for (PerceptUpdate update : eis.getPercepts(agent).values()) {
                for (Percept percept : update.getAddList()) { // the local ones come first
                    if (percept.getName().equals("nearestEnemy")) {
                        target = percept.getParameters().get(0);
                    } else if (percept.getName().equals("enemy")
                            && percept.getParameters().get(0).equals(target)) {
                        List<Parameter> cell = percept.getParameters().subList(7, 9);
                        eis.performAction(agent, new Action("move", cell));
                        break;
                    }
                }
            }
        }
    }

    @Override
    public void handleNewEntity(String entity) {
        try {
            if (eis.getType(entity).equals(marine)) {
                eis.registerAgent(entity);
                eis.associateEntity(entity, entity);
                new Thread(() -> run(entity)).start();
            }
        } catch (EnvironmentInterfaceException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void run(String agent) {
        try {
            chase(agent);
        } catch (EnvironmentInterfaceException gameIsOver) {
            // The benchmark shows how many commands the game got.
        }
    }

    @Override
    public void handleStateChange(EnvironmentState state) {}

    @Override
    public void handleFreeEntity(String entity, Collection<String> agents) {}

    @Override
    public void handleDeletedEntity(String entity, Collection<String> agents) {}
}
