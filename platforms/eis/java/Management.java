package sc2eis;

import static eis.iilang.EnvironmentState.INITIALIZING;
import static eis.iilang.EnvironmentState.KILLED;
import static eis.iilang.EnvironmentState.PAUSED;
import static eis.iilang.EnvironmentState.RUNNING;
import static sc2eis.Json.number;

import eis.EILoader;
import eis.exceptions.ManagementException;
import eis.iilang.EnvironmentState;
import eis.iilang.Function;
import eis.iilang.Identifier;
import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The interface's states, the games that it starts and stops, and the thread that plays them. */
abstract class Management extends Frames {
    volatile EnvironmentState state = INITIALIZING;
    volatile Child child; // the last that has sent a frame
    volatile Thread pauser; // which must never be kept waiting
    private volatile Child starting;
    private Map<String, Parameter> lastParameters = Map.of();

    @Override
    public void init(Map<String, Parameter> parameters) throws ManagementException {
        if (state != INITIALIZING) {
            throw new ManagementException("init needs the state INITIALIZING, and not " + state);
        }
        launch(checked(parameters));
    }

    /** Agents stay with those of their entities that the new game has too. */
    @Override
    public void reset(Map<String, Parameter> parameters) throws ManagementException {
        if (state == KILLED || state == INITIALIZING) {
            throw new ManagementException("reset needs a game, and the state is " + state);
        }
        Child next = checked(parameters);
        stopGame();
        try {
            launch(next);
        } catch (ManagementException failure) {
            end();
            throw failure;
        }
    }

    @Override
    public void start() throws ManagementException {
        change(RUNNING);
    }

    @Override
    public void pause() throws ManagementException {
        if (state == INITIALIZING) {
            throw new ManagementException("There is no game to pause before init.");
        }
        change(PAUSED);
    }

    @Override
    public void kill() throws ManagementException {
        if (state == KILLED) {
            throw new ManagementException("The environment has been killed already.");
        }
        end();
    }

    @Override
    public EnvironmentState getState() {
        return state;
    }

    @Override
    public boolean isStateTransitionValid(EnvironmentState from, EnvironmentState to) {
        if (from == INITIALIZING) {
            return to != RUNNING;
        }
        return from != KILLED && to != from && to != INITIALIZING;
    }

    @Override
    public boolean isInitSupported() {
        return true;
    }

    @Override
    public boolean isStartSupported() {
        return true;
    }

    @Override
    public boolean isPauseSupported() {
        return true;
    }

    @Override
    public boolean isKillSupported() {
        return true;
    }

    @Override
    public String requiredVersion() {
        return EILoader.version;
    }

    private void change(EnvironmentState to) throws ManagementException {
        synchronized (lock) {
            if (!isStateTransitionValid(state, to)) {
                throw new ManagementException("The state " + state + " cannot change to " + to);
            }
            pauser = Thread.currentThread();
            state = to;
            turns.setPaused(to == PAUSED);
            child.tell("state", new Identifier(to.name()));
        }
        announce(listener -> listener.handleStateChange(to));
    }

    /** A child that has accepted the parameters, or the last ones if none are given. */
    private Child checked(Map<String, Parameter> parameters) throws ManagementException {
        var chosen = parameters == null || parameters.isEmpty() ? lastParameters : parameters;
        var given = new ParameterList();
        chosen.forEach((name, value) -> given.add(new Function(name, value)));
        Child game;
        try {
            starting = game = new Child(turns::wake);
        } catch (IOException failure) {
            String remedy = ". Build the jar again, or set SC2EIS_PYTHON to sc2eis's Python.";
            throw new ManagementException(failure.getMessage() + remedy, failure);
        }
        List<Parameter> terms = game.ask("init", given);
        if (terms == null) {
            throw new ManagementException(game.failure);
        }
        lastParameters = new HashMap<>(chosen);
        turnMillis = number(terms.get(0));
        return game;
    }

    private void launch(Child game) throws ManagementException {
        game.tell("begin");
        List<Parameter> first = game.nextFrame();
        if (first == null || state == KILLED) {
            game.stop();
            throw new ManagementException(game.failure);
        }
        synchronized (lock) {
            child = playing = game;
            forgetLastGame();
            game.tell("state", new Identifier(state == RUNNING ? "RUNNING" : "PAUSED"));
        }
        if (state == INITIALIZING) {
            change(PAUSED);
        }
        takeIn(game, first, true);
        var player = new Thread(() -> play(game), "sc2eis frames");
        player.setDaemon(true);
        player.start();
    }

    private void play(Child game) {
        try {
            do {
                answer(game, turns.await(turnMillis, () -> game.hasEnded));
            } while (takeIn(game, game.nextFrame(), false));
        } catch (InterruptedException stopped) {
            // The game ends, below.
        } finally {
            if (isPlaying(game)) {
                end();
            }
        }
    }

    private boolean isPlaying(Child game) {
        synchronized (lock) {
            return game == playing;
        }
    }

    private void stopGame() {
        synchronized (lock) {
            playing = null;
            turns.close();
        }
        if (child != null) {
            child.stop();
        }
        reportLateTurns();
    }

    private void end() {
        stopGame();
        if (starting != null) {
            starting.stop();
        }
        deleteAll();
        synchronized (lock) {
            if (state == KILLED) {
                return;
            }
            state = KILLED;
            announcer = null;
            turns.open();
        }
        announce(listener -> listener.handleStateChange(KILLED));
    }
}
