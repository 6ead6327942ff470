package sc2eis;

import static eis.iilang.EnvironmentState.PAUSED;
import static eis.iilang.EnvironmentState.RUNNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import eis.PerceptUpdate;
import eis.exceptions.ActException;
import eis.exceptions.PerceiveException;
import eis.exceptions.QueryException;
import eis.iilang.Action;
import eis.iilang.Function;
import eis.iilang.Identifier;
import eis.iilang.Numeral;
import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** StarCraft II as an EIS environment. Only the child knows what its terms mean. */
public final class Environment extends Management {
    private static final int MOST_ACTIONS = 32; // of an entity in a frame

    @Override
    public Map<String, PerceptUpdate> getPercepts(String agent, String... names)
            throws PerceiveException {
        Thread thread = Thread.currentThread();
        CountDownLatch next = null;
        synchronized (lock) {
            if (state != RUNNING && state != PAUSED) {
                throw new PerceiveException("There are no percepts in the state " + state);
            }
            try {
                List<View> asked = viewsFor(agent, names);
                if (thread != announcer && (state == RUNNING || thread != pauser)) {
                    next = turns.ask(agent, asked.stream().allMatch(view -> view.frame == frame));
                }
            } catch (ActException wrong) {
                throw new PerceiveException(wrong.getMessage());
            }
        }
        waitFor(next);
        synchronized (lock) { // units may have come and gone meanwhile
            var updates = new LinkedHashMap<String, PerceptUpdate>();
            Map<String, View> own = views.getOrDefault(agent, Map.of());
            for (String name : names.length == 0 ? own.keySet() : List.of(names)) {
                if (own.containsKey(name) && !updates.containsKey(name)) {
                    updates.put(name, own.get(name).update(globals, frame));
                }
            }
            if (!updates.isEmpty() && thread != announcer) {
                turns.serve(agent);
            }
            return updates;
        }
    }

    /** In a pause, for no longer than a turn. */
    private void waitFor(CountDownLatch next) {
        try {
            boolean isDone = next == null;
            while (!isDone) {
                isDone = next.await(turnMillis, MILLISECONDS);
                isDone |= state != RUNNING && announcer == null;
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** As in EIS's own implementation, only entities that are named are checked for support. */
    @Override
    public void performAction(String agent, Action action, String... names) throws ActException {
        var targets = new ArrayList<Entity>();
        synchronized (lock) {
            // A pause must not cost an agent the rest of its turn.
            boolean isAnothers = state == PAUSED && Thread.currentThread() != pauser;
            if (state != RUNNING && !(isAnothers && turns.isUnderWay(agent))) {
                throw new ActException(ActException.NOTSPECIFIC, "The state is " + state + ".");
            }
            viewsFor(agent, names).forEach(view -> targets.add(view.entity));
        }
        var term = new Function(action.getName(), action.getClonedParameters());
        check(term, null);
        for (Entity entity : names.length > 0 ? targets : List.<Entity>of()) {
            check(term, entity);
        }
        synchronized (lock) {
            if (targets.stream().anyMatch(entity -> entity.actions.size() >= MOST_ACTIONS)) {
                String limit = "An entity takes at most " + MOST_ACTIONS + " actions in a frame.";
                throw new ActException(ActException.FAILURE, limit);
            }
            targets.forEach(entity -> entity.actions.add(term));
        }
    }

    /** The child is asked once a frame about all actions that differ only in their numbers. */
    private void check(Function term, Entity entity) throws ActException {
        Parameter pattern = withoutNumbers(term);
        var id = new Numeral(entity == null ? 0 : entity.id);
        List<Object> key = List.of(pattern, entity == null ? false : entity.form);
        List<Parameter> verdict;
        var known = verdicts;
        synchronized (known) {
            verdict = known.computeIfAbsent(key, unknown -> child.ask("check", pattern, id));
        }
        if (verdict == null) {
            throw new ActException(ActException.NOTSPECIFIC, "The game is over.");
        }
        if (!verdict.isEmpty()) {
            String why = term.toProlog() + ": " + Json.text(verdict.get(1));
            throw new ActException(Json.number(verdict.get(0)), why);
        }
    }

    private static Parameter withoutNumbers(Parameter value) {
        if (value instanceof Function) {
            var arguments = new ArrayList<>(((Function) value).getParameters());
            arguments.replaceAll(Environment::withoutNumbers);
            return new Function(((Function) value).getName(), arguments);
        }
        if (!(value instanceof Numeral)) {
            return value;
        }
        double number = ((Numeral) value).getValue().doubleValue();
        return Double.isFinite(number) ? new Numeral(number == (int) number ? 0 : 0.5) : value;
    }

    private List<View> viewsFor(String agent, String... names) throws ActException {
        Map<String, View> own = views.get(agent);
        if (own == null) {
            throw new ActException(ActException.NOTREGISTERED, noAgent(agent));
        }
        if (own.isEmpty()) {
            throw new ActException(ActException.NOENTITIES, agent + " has no entity.");
        }
        var chosen = new ArrayList<View>(names.length == 0 ? own.values() : List.of());
        for (String name : names) {
            if (!own.containsKey(name)) {
                throw new ActException(ActException.WRONGENTITY, noPair(agent, name));
            }
            if (!chosen.contains(own.get(name))) {
                chosen.add(own.get(name));
            }
        }
        return chosen;
    }

    /** Once the game is over, this gives the values that it ended with. */
    @Override
    public String queryProperty(String property) throws QueryException {
        return query(property, 0);
    }

    @Override
    public String queryEntityProperty(String name, String property) throws QueryException {
        Entity entity;
        synchronized (lock) {
            entity = entities.get(name);
        }
        if (entity == null) {
            throw new QueryException(noEntity(name));
        }
        return query(property, entity.id);
    }

    private String query(String property, int entity) throws QueryException {
        Child game = child;
        if (game == null) {
            throw new QueryException("There is no game before init.");
        }
        List<Parameter> answer = game.ask("query", new Identifier(property), new Numeral(entity));
        if (answer != null) {
            return answer.isEmpty() ? null : Json.text(answer.get(0));
        }
        if (game.lastProperties == null || entity != 0) {
            throw new QueryException(game.failure);
        }
        for (Parameter pair : (ParameterList) game.lastProperties) {
            if (Json.text(Json.list(pair).get(0)).equals(property.split(" ")[0])) {
                return Json.text(Json.list(pair).get(1));
            }
        }
        return null;
    }
}
