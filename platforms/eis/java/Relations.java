package sc2eis;

import eis.AgentListener;
import eis.EnvironmentInterfaceStandard;
import eis.EnvironmentListener;
import eis.exceptions.AgentException;
import eis.exceptions.EntityException;
import eis.exceptions.RelationException;
import eis.iilang.Function;
import eis.iilang.Identifier;
import eis.iilang.Numeral;
import eis.iilang.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;

/**
 * The interface's agents, entities and listeners. EIS's own EIDefaultImpl is not safe for threads,
 * and loses all but one agent of an entity. Listeners are never called with the lock held.
 */
abstract class Relations implements EnvironmentInterfaceStandard {
    final Object lock = new Object();
    private final Set<EnvironmentListener> listeners = new CopyOnWriteArraySet<>();
    final Map<String, Entity> entities = new LinkedHashMap<>();
    final Map<String, Map<String, View>> views = new LinkedHashMap<>(); // by agent, then entity
    final List<Parameter> changes = new ArrayList<>(); // which the child has yet to be told
    final Turns turns = new Turns();

    @Override
    public void attachEnvironmentListener(EnvironmentListener listener) {
        listeners.add(listener);
    }

    @Override
    public void detachEnvironmentListener(EnvironmentListener listener) {
        listeners.remove(listener);
    }

    /** An agent's listener is never called: asking for percepts is how an agent ends its turn. */
    @Override
    public void attachAgentListener(String agent, AgentListener listener) {}

    @Override
    public void detachAgentListener(String agent, AgentListener listener) {}

    @Override
    public void registerAgent(String agent) throws AgentException {
        synchronized (lock) {
            if (views.putIfAbsent(agent, new LinkedHashMap<>()) != null) {
                throw new AgentException("The agent " + agent + " is registered already.");
            }
        }
    }

    @Override
    public void unregisterAgent(String agent) throws AgentException {
        synchronized (lock) {
            getAssociatedEntities(agent).forEach(name -> dissociate(agent, entities.get(name)));
            views.remove(agent);
        }
    }

    @Override
    public Collection<String> getAgents() {
        synchronized (lock) {
            return new ArrayList<>(views.keySet());
        }
    }

    @Override
    public Collection<String> getEntities() {
        synchronized (lock) {
            return new ArrayList<>(entities.keySet());
        }
    }

    @Override
    public Collection<String> getFreeEntities() {
        synchronized (lock) {
            Collection<String> free = getEntities();
            free.removeIf(name -> !entities.get(name).agents.isEmpty());
            return free;
        }
    }

    @Override
    public String getType(String name) throws EntityException {
        synchronized (lock) {
            return entity(name).type;
        }
    }

    @Override
    public Collection<String> getAssociatedEntities(String agent) throws AgentException {
        synchronized (lock) {
            if (!views.containsKey(agent)) {
                throw new AgentException(noAgent(agent));
            }
            return new ArrayList<>(views.get(agent).keySet());
        }
    }

    @Override
    public Collection<String> getAssociatedAgents(String name) throws EntityException {
        synchronized (lock) {
            return new ArrayList<>(entity(name).agents);
        }
    }

    @Override
    public void associateEntity(String agent, String name) throws RelationException {
        synchronized (lock) {
            Map<String, View> own = viewsOf(agent);
            Entity entity = entities.get(name);
            if (entity == null) {
                throw new RelationException(noEntity(name));
            }
            if (entity.agents.add(agent)) {
                if (own.isEmpty()) {
                    turns.join(agent);
                }
                own.put(name, new View(entity));
                noteChange("associate", agent, entity);
            }
        }
    }

    @Override
    public void freeEntity(String name) throws RelationException, EntityException {
        Collection<String> agents;
        synchronized (lock) {
            agents = free(entity(name));
        }
        if (agents.isEmpty()) { // as EIDefaultImpl does
            throw new RelationException("The entity " + name + " has no agent.");
        }
        announce(listener -> listener.handleFreeEntity(name, agents));
    }

    @Override
    public void freeAgent(String agent) throws RelationException {
        var freed = new ArrayList<String>();
        synchronized (lock) {
            for (View view : new ArrayList<>(viewsOf(agent).values())) {
                if (dissociate(agent, view.entity)) {
                    freed.add(view.entity.name);
                }
            }
        }
        freed.forEach(name -> announceFree(name, agent));
    }

    @Override
    public void freePair(String agent, String name) throws RelationException {
        synchronized (lock) {
            if (!viewsOf(agent).containsKey(name)) {
                throw new RelationException(noPair(agent, name));
            }
            if (!dissociate(agent, entities.get(name))) {
                return;
            }
        }
        announceFree(name, agent);
    }

    /** A listener's fault must not stop the frames, or keep the news from the others. */
    void announce(Consumer<EnvironmentListener> news) {
        for (EnvironmentListener listener : listeners) {
            try {
                news.accept(listener);
            } catch (RuntimeException | AssertionError fault) {
                fault.printStackTrace();
            }
        }
    }

    private void announceFree(String name, String agent) {
        announce(listener -> listener.handleFreeEntity(name, List.of(agent)));
    }

    /** Returns the agents that it had. */
    Collection<String> free(Entity entity) {
        var agents = new ArrayList<>(entity.agents);
        agents.forEach(agent -> dissociate(agent, entity));
        return agents;
    }

    /** Returns whether the entity is free now. */
    private boolean dissociate(String agent, Entity entity) {
        entity.agents.remove(agent);
        views.get(agent).remove(entity.name);
        if (views.get(agent).isEmpty()) {
            turns.leave(agent);
        }
        noteChange("free", agent, entity);
        return entity.agents.isEmpty();
    }

    void noteChange(String change, String agent, Entity entity) {
        changes.add(new Function(change, new Identifier(agent), new Numeral(entity.id)));
    }

    private Entity entity(String name) throws EntityException {
        if (!entities.containsKey(name)) {
            throw new EntityException(noEntity(name));
        }
        return entities.get(name);
    }

    private Map<String, View> viewsOf(String agent) throws RelationException {
        if (!views.containsKey(agent)) {
            throw new RelationException(noAgent(agent));
        }
        return views.get(agent);
    }

    static String noAgent(String agent) {
        return "The agent " + agent + " is not registered.";
    }

    static String noEntity(String name) {
        return "There is no entity " + name + ".";
    }

    static String noPair(String agent, String name) {
        return "The agent " + agent + " is not associated with " + name + ".";
    }
}
