package sc2eis;

import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import eis.iilang.Percept;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;

/** The facts of one percept in one frame. All who perceive them share the objects. */
final class Topic {
    /** EIS's filters. */
    enum Filter { ALWAYS, ON_CHANGE, ONCE }

    final Filter filter;
    final List<Percept> facts = new ArrayList<>();
    // Since `compared`, which is mostly the same for all who ask.
    List<Percept> added, deleted;
    private List<Percept> compared;

    Topic(String name, Filter filter, ParameterList rows) {
        this.filter = filter;
        for (Parameter row : rows) {
            var arguments = new ArrayList<Parameter>(Json.list(row).size());
            Json.list(row).forEach(arguments::add);
            facts.add(new Percept(name, arguments));
        }
    }

    /** Sets `added` and `deleted`. */
    void compareWith(List<Percept> earlier) {
        if (earlier != compared) {
            compared = earlier;
            added = without(facts, earlier);
            deleted = without(earlier, facts);
        }
    }

    private static List<Percept> without(List<Percept> all, List<Percept> others) {
        Collection<Percept> unwanted = others.size() > 4 ? new HashSet<>(others) : others;
        var rest = new ArrayList<>(all);
        rest.removeIf(unwanted::contains);
        return rest;
    }
}
