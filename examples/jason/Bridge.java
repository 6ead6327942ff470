import eis.EILoader;
import eis.EnvironmentInterfaceStandard;
import eis.EnvironmentListener;
import eis.iilang.EnvironmentState;
import eis.iilang.Parameter;
import jason.asSyntax.ASSyntax;
import jason.environment.Environment;
import jason.runtime.RuntimeServices;
import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.logging.Level;

/** Loads an EIS environment, and runs TYPE.asl for each entity, under the entity's name. */
public class Bridge extends Environment implements EnvironmentListener {
    static EnvironmentInterfaceStandard eis;

    @Override
    public void init(String[] arguments) {
        // In a thread, because Jason can start no agent until this has returned.
        new Thread(() -> attempt(() -> play(arguments))).start();
    }

    private void play(String[] arguments) throws Exception {
        var parameters = new HashMap<String, Parameter>();
        for (String argument : List.of(arguments).subList(1, arguments.length)) {
            var parameter = ASSyntax.parseLiteral(argument);
            parameters.put(parameter.getFunctor(), EntityArch.toEis(parameter.getTerm(0)));
        }
        eis = EILoader.fromJarFile(new File(arguments[0]));
        eis.attachEnvironmentListener(this);
        while (!jason().isRunning()) {
            Thread.sleep(10);
        }
        eis.init(parameters);
        eis.start();
    }

    @Override
    public void handleNewEntity(String entity) {
        attempt(() -> {
            String program = eis.getType(entity) + ".asl";
            if (new File(program).exists()) {
                eis.registerAgent(entity);
                eis.associateEntity(entity, entity);
                jason().createAgent(entity, program, null, List.of("EntityArch"), null, null, null);
                jason().startAgent(entity);
            }
        });
    }

    @Override
    public void handleDeletedEntity(String entity, Collection<String> agents) {
        attempt(() -> {
            for (String agent : agents) {
                jason().killAgent(agent, agent, 0);
                eis.unregisterAgent(agent);
            }
        });
    }

    @Override
    public void handleFreeEntity(String entity, Collection<String> agents) {}

    @Override
    public void handleStateChange(EnvironmentState state) {
        if (state == EnvironmentState.KILLED) {
            attempt(() -> jason().stopMAS());
        }
    }

    private RuntimeServices jason() {
        return getEnvironmentInfraTier().getRuntimeServices();
    }

    private interface Step {
        void run() throws Exception;
    }

    private void attempt(Step step) {
        try {
            step.run();
        } catch (Exception failure) {
            getLogger().log(Level.SEVERE, failure.getMessage());
            System.exit(1);
        }
    }
}
