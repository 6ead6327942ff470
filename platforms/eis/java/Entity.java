package sc2eis;

import eis.iilang.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A unit or a manager. Its id stays when it morphs, and its name does not. */
final class Entity {
    final int id;
    String name = ""; // empty while it is hidden from the platform, as an egg may be
    String type;
    String form = ""; // entities of one form support the same actions
    final List<String> subscriptions = new ArrayList<>();
    final Map<String, Topic> locals = new LinkedHashMap<>();
    final Set<String> agents = new LinkedHashSet<>();
    final List<Parameter> actions = new ArrayList<>(); // of this frame

    Entity(int id) {
        this.id = id;
    }
}
