package sc2eis;

import static eis.iilang.EnvironmentState.INITIALIZING;
import static eis.iilang.EnvironmentState.KILLED;
import static eis.iilang.EnvironmentState.PAUSED;
import static eis.iilang.EnvironmentState.RUNNING;
import static sc2eis.Json.list;
import static sc2eis.Json.number;
import static sc2eis.Json.text;

import eis.EILoader;
import eis.exceptions.ManagementException;
import eis.iilang.EnvironmentState;
import eis.iilang.Function;
import eis.iilang.Identifier;
import eis.iilang.Numeral;
import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The interface's states, and the thread that takes in each frame and answers it. */
abstract class Frames extends Relations {
    final Map<String, Topic> globals = new HashMap<>();
    volatile Map<List<Object>, List<Parameter>> verdicts; // on actions, in this frame
    volatile EnvironmentState state = INITIALIZING;
    volatile Child child; // the last that has sent a frame
    volatile Thread announcer, pauser; // which must never be kept waiting
    volatile long turnMillis;
    long frame;
    private final Map<Integer, Entity> byId = new TreeMap<>();
    private Child playing; // null between two games
    private volatile Child starting;
    private Map<String, Parameter> lastParameters = Map.of();
    private int lateTurns;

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

    private void forgetLastGame() {
        globals.clear();
        changes.clear();
        for (Entity entity : byId.values()) {
            entity.locals.clear();
            entity.actions.clear();
            entity.agents.forEach(agent -> noteChange("associate", agent, entity));
        }
        views.values().forEach(own -> own.values().forEach(View::restart));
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

    /** Actions go in the order of the entities, so that the order of threads does not matter. */
    private void answer(Child game, Set<String> late) {
        ParameterList acts = new ParameterList(), relations;
        synchronized (lock) {
            if (game != playing) {
                return;
            }
            for (Entity entity : byId.values()) {
                for (Parameter action : entity.actions) {
                    acts.add(new ParameterList(new Numeral(entity.id), action));
                }
                entity.actions.clear();
            }
            relations = new ParameterList(new ArrayList<>(changes));
            changes.clear();
        }
        game.tell("reply", relations, acts);
        lateTurns += late.size();
        if (!late.isEmpty() && lateTurns == late.size()) {
            System.err.printf(
                    "warning: %s did not ask for percepts again within turn_ms = %d.%n"
                            + "      = until it does, the game goes on without it%n",
                    late.iterator().next(), turnMillis);
        }
    }

    /** See host.py for the parts of a frame. */
    private boolean takeIn(Child game, List<Parameter> parts, boolean isFirst) {
        var deleted = new LinkedHashMap<String, Collection<String>>();
        var added = new ArrayList<String>();
        synchronized (lock) {
            if (parts == null || game != playing) {
                return false;
            }
            announcer = Thread.currentThread();
            var gone = new HashSet<>(isFirst ? byId.keySet() : Set.<Integer>of());
            list(parts.get(0)).forEach(id -> gone.add(number(id)));
            for (Parameter description : list(parts.get(1))) {
                Entity entity = byId.computeIfAbsent(number(list(description).get(0)), Entity::new);
                gone.remove(entity.id);
                if (!entity.name.equals(text(list(description).get(1)))) {
                    withdraw(entity, deleted);
                }
            }
            gone.forEach(id -> withdraw(byId.remove(id), deleted));
        }
        announceDeleted(deleted); // first, so that a platform stops their agents before they go on
        synchronized (lock) {
            if (game != playing) {
                return false;
            }
            list(parts.get(1)).forEach(description -> describe(list(description), added));
            list(parts.get(2)).forEach(pair -> entityOf(pair).form = text(list(pair).get(1)));
            list(parts.get(3)).forEach(change -> perceive(list(change)));
            frame++;
            verdicts = new HashMap<>();
        }
        // Before any turn, so that whoever perceives a new unit can send to its agent.
        added.forEach(name -> announce(listener -> listener.handleNewEntity(name)));
        synchronized (lock) {
            announcer = null;
            if (game == playing) {
                turns.open();
            }
            return game == playing;
        }
    }

    private Entity entityOf(Parameter row) {
        return byId.get(number(list(row).get(0)));
    }

    private void describe(ParameterList description, List<String> added) {
        Entity entity = entityOf(description);
        entity.name = text(description.get(1));
        entity.type = text(description.get(2));
        entity.subscriptions.clear();
        list(description.get(3)).forEach(name -> entity.subscriptions.add(text(name)));
        if (!entity.name.isEmpty() && entities.put(entity.name, entity) == null) {
            added.add(entity.name);
        }
    }

    private void perceive(ParameterList change) {
        String name = text(change.get(0));
        var filter = Topic.Filter.valueOf(text(change.get(1)));
        for (Parameter share : list(change.get(2))) {
            Entity entity = entityOf(share); // none for a global percept
            var topic = new Topic(name, filter, list(list(share).get(1)));
            (entity == null ? globals : entity.locals).put(name, topic);
        }
    }

    private void withdraw(Entity entity, Map<String, Collection<String>> deleted) {
        if (entities.remove(entity.name) != null) {
            deleted.put(entity.name, free(entity));
            if (!deleted.get(entity.name).isEmpty()) {
                turns.noteLoss();
            }
        }
    }

    private void announceDeleted(Map<String, Collection<String>> deleted) {
        for (var each : deleted.entrySet()) {
            announce(to -> to.handleDeletedEntity(each.getKey(), each.getValue()));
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
        if (lateTurns > 0) {
            System.err.printf("warning: the game may not repeat; late turns: %d%n", lateTurns);
            lateTurns = 0;
        }
    }

    private void end() {
        stopGame();
        if (starting != null) {
            starting.stop();
        }
        var deleted = new LinkedHashMap<String, Collection<String>>();
        synchronized (lock) {
            announcer = Thread.currentThread();
            byId.values().forEach(entity -> withdraw(entity, deleted));
            byId.clear();
        }
        announceDeleted(deleted);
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
