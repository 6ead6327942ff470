package sc2eis;

import static sc2eis.Json.list;
import static sc2eis.Json.number;
import static sc2eis.Json.text;

import eis.iilang.Numeral;
import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Takes in a child's frames, and answers them. */
abstract class Frames extends Relations {
    final Map<String, Topic> globals = new HashMap<>();
    volatile Map<List<Object>, List<Parameter>> verdicts; // on actions, in this frame
    volatile Thread announcer; // which must never be kept waiting
    volatile long turnMillis;
    long frame;
    Child playing; // null between two games
    private final Map<Integer, Entity> byId = new TreeMap<>();
    private int lateTurns;

    void forgetLastGame() {
        globals.clear();
        changes.clear();
        for (Entity entity : byId.values()) {
            entity.locals.clear();
            entity.actions.clear();
            entity.agents.forEach(agent -> noteChange("associate", agent, entity));
        }
        views.values().forEach(own -> own.values().forEach(View::restart));
    }

    /** Actions go in the order of the entities, so that the order of threads does not matter. */
    void answer(Child game, Set<String> late) {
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
    boolean takeIn(Child game, List<Parameter> parts, boolean isFirst) {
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

    void deleteAll() {
        var deleted = new LinkedHashMap<String, Collection<String>>();
        synchronized (lock) {
            announcer = Thread.currentThread();
            byId.values().forEach(entity -> withdraw(entity, deleted));
            byId.clear();
        }
        announceDeleted(deleted);
    }

    void reportLateTurns() {
        if (lateTurns > 0) {
            System.err.printf("warning: the game may not repeat; late turns: %d%n", lateTurns);
            lateTurns = 0;
        }
    }
}
