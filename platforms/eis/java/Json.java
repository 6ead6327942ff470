package sc2eis;

import eis.iilang.Function;
import eis.iilang.Identifier;
import eis.iilang.Numeral;
import eis.iilang.Parameter;
import eis.iilang.ParameterList;
import eis.iilang.TruthValue;
import java.util.ArrayList;
import java.util.List;

/** EIS's parameters as JSON without spaces. The function f(1, a) is {"f":[1,"a"]}. */
final class Json {
    private final String text;
    private int at = 0;

    private Json(String text) {
        this.text = text;
    }

    static Parameter read(String text) {
        return new Json(text).value();
    }

    static String write(Parameter value) {
        return write(value, new StringBuilder()).toString();
    }

    private Parameter value() {
        switch (text.charAt(at)) {
            case '"':
                return new Identifier(string());
            case '[':
                return new ParameterList(array());
            case '{':
                at++;
                String name = string();
                at++;
                var function = new Function(name, array());
                at++;
                return function;
            default:
                return word();
        }
    }

    private List<Parameter> array() {
        var items = new ArrayList<Parameter>();
        if (text.charAt(++at) == ']') {
            at++;
            return items;
        }
        do {
            items.add(value());
        } while (text.charAt(at++) == ',');
        return items;
    }

    private String string() {
        var string = new StringBuilder();
        for (char next = text.charAt(++at); next != '"'; next = text.charAt(++at)) {
            string.append(next == '\\' ? escaped() : next);
        }
        at++;
        return string.toString();
    }

    private char escaped() {
        char letter = text.charAt(++at);
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(text, at - 3, at + 1, 16);
        }
        int control = "bfnrt".indexOf(letter);
        return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
    }

    private Parameter word() {
        int start = at;
        boolean isWhole = true;
        for (char next; (next = text.charAt(at)) != ',' && next != ']'; at++) {
            isWhole &= next != '.' && next != 'e';
        }
        if (isWhole) {
            return new Numeral(Integer.parseInt(text, start, at, 10));
        }
        String word = text.substring(start, at);
        return word.endsWith("e") ? new TruthValue(word) : new Numeral(Double.valueOf(word));
    }

    private static StringBuilder write(Parameter value, StringBuilder out) {
        if (value instanceof Numeral) {
            double number = ((Numeral) value).getValue().doubleValue();
            return number == (long) number ? out.append((long) number) : out.append(number);
        }
        if (value instanceof ParameterList) {
            return items((ParameterList) value, out.append('[')).append(']');
        }
        if (value instanceof Function) {
            var function = (Function) value;
            quote(function.getName(), out.append('{')).append(":[");
            return items(new ParameterList(function.getParameters()), out).append("]}");
        }
        boolean isTruth = value instanceof TruthValue;
        return quote(isTruth ? ((TruthValue) value).getValue() : text(value), out);
    }

    private static StringBuilder items(ParameterList items, StringBuilder out) {
        for (int index = 0; index < items.size(); index++) {
            write(items.get(index), out.append(index == 0 ? "" : ","));
        }
        return out;
    }

    private static StringBuilder quote(String string, StringBuilder out) {
        out.append('"');
        for (char next : string.toCharArray()) {
            boolean isPlain = next >= ' ' && next <= '~' && next != '"' && next != '\\';
            out.append(isPlain ? String.valueOf(next) : String.format("\\u%04x", (int) next));
        }
        return out.append('"');
    }

    static ParameterList list(Parameter value) {
        return (ParameterList) value;
    }

    static String text(Parameter value) {
        return ((Identifier) value).getValue();
    }

    static int number(Parameter value) {
        return ((Numeral) value).getValue().intValue();
    }
}
