import eis.PerceptUpdate;
import eis.exceptions.ActException;
import eis.exceptions.PerceiveException;
import eis.iilang.*;
import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSyntax.*;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An agent's link to its entity. It thinks until it has nothing to do, which ends its turn. */
public class EntityArch extends AgArch {
    private final Map<Percept, Literal> percepts = new LinkedHashMap<>();
    private boolean isCheckingIdle;

    @Override
    public Collection<Literal> perceive() {
        isCheckingIdle = true;
        boolean isIdle = getTS().canSleep();
        isCheckingIdle = false;
        try {
            return isIdle && update() ? percepts.values() : null;
        } catch (PerceiveException entityIsGone) {
            return null;
        }
    }

    /** Jason must not put it to sleep, because it waits for the next frame in `update`. */
    @Override
    public boolean canSleep() {
        return isCheckingIdle && super.canSleep();
    }

    private boolean update() throws PerceiveException {
        boolean hasChanged = false;
        for (PerceptUpdate update : Bridge.eis.getPercepts(getAgName()).values()) {
            update.getDeleteList().forEach(percepts::remove);
            for (Percept added : update.getAddList()) {
                Term[] arguments = toJason(added.getParameters());
                percepts.put(added, ASSyntax.createLiteral(added.getName(), arguments));
            }
            hasChanged |= !update.isEmpty();
        }
        return hasChanged;
    }

    @Override
    public void act(ActionExec action) {
        Structure term = action.getActionTerm();
        try {
            var chosen = new Action(term.getFunctor(), toEis(term.getTerms()));
            Bridge.eis.performAction(getAgName(), chosen);
            action.setResult(true);
        } catch (ActException refusal) {
            action.setResult(false);
            action.setFailureReason(new Atom("refused"), refusal.getMessage());
        }
        actionExecuted(action);
    }

    static Parameter toEis(Term term) {
        if (term instanceof NumberTermImpl number) {
            return new Numeral(number.solve());
        } else if (term instanceof StringTerm text) {
            return new Identifier(text.getString());
        } else if (term instanceof ListTerm list) {
            return new ParameterList(toEis(list.getAsList()));
        } else if (term instanceof Literal compound && compound.hasTerm()) {
            return new Function(compound.getFunctor(), toEis(compound.getTerms()));
        }
        return new Identifier(term.toString());
    }

    private static List<Parameter> toEis(List<Term> terms) {
        return terms == null ? List.of() : terms.stream().map(EntityArch::toEis).toList();
    }

    private static Term toJason(Parameter value) {
        if (value instanceof Numeral number) {
            return ASSyntax.createNumber(number.getValue().doubleValue());
        } else if (value instanceof ParameterList list) {
            return ASSyntax.createList(toJason((Iterable<Parameter>) list));
        } else if (value instanceof Function compound) {
            return ASSyntax.createStructure(compound.getName(), toJason(compound.getParameters()));
        } else if (value instanceof TruthValue truth) {
            return new Atom(truth.getValue());
        }
        String name = ((Identifier) value).getValue();
        return name.matches("[a-z]\\w*") ? new Atom(name) : ASSyntax.createString(name);
    }

    private static Term[] toJason(Iterable<Parameter> values) {
        var terms = new ArrayList<Term>();
        values.forEach(value -> terms.add(toJason(value)));
        return terms.toArray(new Term[0]);
    }
}
