import goal.core.agent.AbstractAgentFactory;
import goal.core.agent.AgentFactory;
import goal.core.agent.GOALInterpreter;
import goal.preferences.CorePreferences;
import goal.preferences.DebugPreferences;
import goal.tools.Run;
import goal.tools.SingleRun;
import goal.tools.adapt.Learner;
import goal.tools.debugger.Debugger;
import goal.tools.debugger.NOPDebugger;
import goal.tools.errorhandling.exceptions.GOALLaunchFailureException;
import goal.tools.errorhandling.exceptions.GOALRunFailedException;
import goal.tools.logging.Loggers;
import goal.tools.profiler.Profiles;
import java.io.File;

/** Runs a .mas2g in GOAL's own runtime. docs/java.md says why goal.tools.Run will not do. */
public class Play extends SingleRun {
    public static void main(String[] arguments) throws GOALRunFailedException {
        DebugPreferences.setDefault(Run.getDefaultPrefs());
        Loggers.getWarningLogger().addConsoleLogger();
        CorePreferences.setSleepRepeatingAgent(false);
        new Play(new File(arguments[0])).run(true);
        System.exit(0); // the agents' threads never end
    }

    private Play(File system) throws GOALRunFailedException {
        super(system);
    }

    @Override
    protected AgentFactory<Debugger, GOALInterpreter<Debugger>> buildAgentFactory()
            throws GOALLaunchFailureException {
        return new AbstractAgentFactory<>(0) {
            @Override
            protected Debugger provideDebugger() {
                return new NOPDebugger(getAgentId());
            }

            @Override
            protected GOALInterpreter<Debugger> provideController(
                    Debugger debugger, Learner learner, Profiles profiles) {
                var agent = new GOALInterpreter<>(
                        getAgentDf(), getRegistry(), debugger, learner, profiles);
                agent.keepDataOnTermination(); // its clean-up would erase everyone's knowledge
                return agent;
            }
        };
    }
}
