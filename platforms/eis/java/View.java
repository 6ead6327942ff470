package sc2eis;

import eis.PerceptUpdate;
import eis.iilang.Percept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one agent has been told through one entity. */
final class View {
    final Entity entity;
    long frame = -1; // the last that it was told of
    private final Map<String, Topic> told = new HashMap<>();
    private List<Percept> expiring = new ArrayList<>(); // which the next update deletes

    View(Entity entity) {
        this.entity = entity;
    }

    PerceptUpdate update(Map<String, Topic> globals, long now) {
        List<Percept> added = new ArrayList<>(), deleted = expiring;
        expiring = new ArrayList<>();
        entity.locals.forEach((name, topic) -> tell(name, topic, added, deleted));
        for (String name : entity.subscriptions) {
            tell(name, globals.get(name), added, deleted);
        }
        frame = now;
        return new PerceptUpdate(added, deleted);
    }

    private void tell(String name, Topic topic, List<Percept> added, List<Percept> deleted) {
        Topic earlier = told.get(name);
        if (topic == earlier || topic == null || topic.filter == Topic.Filter.ONCE && frame >= 0) {
            return;
        }
        told.put(name, topic);
        topic.compareWith(earlier == null ? List.of() : earlier.facts);
        added.addAll(topic.added);
        if (topic.filter == Topic.Filter.ALWAYS) {
            deleted.addAll(topic.deleted);
        } else {
            expiring.addAll(topic.added);
        }
    }

    /** For a new game: the next update deletes all that holds, and is like a first. */
    void restart() {
        for (Topic topic : told.values()) {
            if (topic.filter == Topic.Filter.ALWAYS) {
                expiring.addAll(topic.facts);
            }
        }
        told.clear();
        frame = -1;
    }
}
